version: "2"

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/orchestrate/orchestrate]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - depguard
    - durationcheck
    - errorlint
    - gocognit
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
      # Benchmarks mirror their twins in other languages, and may do useless work on purpose.
      - path: ^(examples|bench)/.*
        linters: [gocognit]
  settings:
    gocognit:
      min-complexity: 30
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: error-naming
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
          arguments: [[], [], [{ skip-package-name-checks: true }]]
    # Data flows suite → adapters → measure → analysis → gate → render. A package
    # may not import one that comes later; its tests may.
    depguard:
      rules:
        foundations:
          files: ["**/schema/*.go", "**/internal/stats/*.go", "!$test"]
          deny:
            - pkg: github.com/orchestrate/orchestrate
              desc: schema and stats import nothing of ours
        adapters:
          files: ["**/adapters/**", "!$test"]
          deny:
            - pkg: gonum.org/v1/gonum
              desc: adapters compute no statistic
        suite:
          files: ["**/internal/suite/*.go", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/measure, desc: a later stage }
        measure:
          files: ["**/internal/measure/*.go", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/adapters/, desc: measure names no runtime }
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/catalog, desc: measure names no runtime }
        before-analysis:
          files: ["**/internal/{suite,measure,monitor}/*.go", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/analysis, desc: a later stage }
        before-gate:
          files: ["**/internal/{suite,measure,monitor,analysis}/*.go", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/gate, desc: a later stage }
        before-render:
          files: ["**/internal/{suite,measure,monitor,analysis,gate}/*.go", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/render, desc: a later stage }
        report-only:
          files: ["**/internal/{analysis,render,validate}/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/adapters, desc: this works on a report alone }
            - { pkg: os/exec, desc: reading a report runs nothing }
        render:
          files: ["**/internal/render/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/stats, desc: render computes no statistic }
            - { pkg: gonum.org/v1/gonum/stat, desc: render computes no statistic }
        render-outputs:
          files: ["**/internal/render/*/*.go", "!$test"]
          list-mode: lax
          allow: [github.com/orchestrate/orchestrate/orchestrator/internal/render/document]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/render, desc: an output imports only document }
        commands:
          files: ["!**/internal/cli/*.go"]
          deny:
            - { pkg: github.com/urfave/cli, desc: only cli knows about flags }
