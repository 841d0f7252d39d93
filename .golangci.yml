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
    # Data flows suite → runner → engine → analysis → gate → render. A package
    # may not import one that comes later; its tests may.
    depguard:
      rules:
        foundations:
          files: ["**/schema/*.go", "**/schema/jsonstream/*.go", "**/internal/judge/stats/*.go", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/orchestrate/orchestrate, desc: these import nothing of ours }
        schema-only:
          files: ["**/internal/{labels,yamlfile}/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/orchestrate/orchestrate/schema$
          deny:
            - { pkg: github.com/orchestrate/orchestrate, desc: this imports only schema }
        experimental-json:
          files: ["!**/schema/jsonstream/*.go"]
          deny:
            - { pkg: github.com/go-json-experiment, desc: use schema/jsonstream }
        adapters:
          files: ["**/adapters/**", "!$test"]
          deny:
            - { pkg: gonum.org/v1/gonum, desc: adapters compute no statistic }
        formats:
          files: ["**/adapters/formats/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/orchestrate/orchestrate/schema
            - github.com/orchestrate/orchestrate/adapters/formats$
          deny:
            - { pkg: github.com/orchestrate/orchestrate, desc: a reader knows only its format }
            - { pkg: os/exec, desc: reading a file runs nothing }
        importer:
          files: ["**/internal/store/importer/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/orchestrate/orchestrate/schema
            - github.com/orchestrate/orchestrate/adapters/formats
            - github.com/orchestrate/orchestrate/orchestrator/internal/store
          deny:
            - { pkg: github.com/orchestrate/orchestrate, desc: importing needs only the readers }
            - { pkg: os/exec, desc: reading a file runs nothing }
        policy:
          files: ["**/internal/measure/policy/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/orchestrate/orchestrate/schema$
            - github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats
          deny:
            - { pkg: github.com/orchestrate/orchestrate, desc: policy is pure }
            - { pkg: os, desc: policy is pure }
        engine:
          files: ["**/internal/{engine,usage}/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/orchestrate/orchestrate/schema$
            - github.com/orchestrate/orchestrate/adapters$
            - github.com/orchestrate/orchestrate/adapters/proc/kernel
            - github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats
            - github.com/orchestrate/orchestrate/adapters/proc/usage
            - github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy
          deny:
            - { pkg: github.com/orchestrate/orchestrate, desc: the engine names no runtime }
        planning:
          files: ["**/internal/{suite,sources,discover,revision,shard}/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/measure/schedule, desc: a later stage }
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/measure/engine, desc: a later stage }
            - { pkg: github.com/orchestrate/orchestrate/adapters/proc/usage, desc: a later stage }
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/measure/monitor, desc: a later stage }
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis, desc: a later stage }
        before-gate:
          files: ["**/internal/{suite,sources,discover,revision,shard,runner,monitor,store,compare,analysis}/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate, desc: a later stage }
        before-render:
          files: ["**/internal/{suite,sources,discover,revision,shard,runner,monitor,store,compare,analysis,gate,history,bisect,validate}/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/render, desc: a later stage }
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/cli, desc: a later stage }
        cli:
          files: ["**/internal/cli/*.go", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/measure/engine, desc: orchestration belongs to runner }
            - { pkg: github.com/orchestrate/orchestrate/adapters/proc/usage, desc: orchestration belongs to runner }
        report-only:
          files: ["**/internal/{analysis,render,validate}/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/adapters, desc: this works on a report alone }
            - { pkg: os/exec, desc: reading a report runs nothing }
        render:
          files: ["**/internal/render/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats, desc: render computes no statistic }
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
