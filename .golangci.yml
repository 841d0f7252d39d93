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
    # A suite is planned, measured, judged and rendered. A part may not import one that
    # comes later, though measuring asks the judge what is still open. Tests may import anything.
    depguard:
      rules:
        foundations:
          files: ["**/schema/*.go", "**/schema/jsonstream/*.go", "**/internal/judge/stats/*.go", "!$test"]
          deny: [{ pkg: github.com/orchestrate/orchestrate, desc: these import nothing of ours }]
        experimental-json:
          files: ["!**/schema/jsonstream/*.go"]
          deny: [{ pkg: github.com/go-json-experiment, desc: use schema/jsonstream }]
        adapters:
          files: ["**/adapters/**", "!$test"]
          deny: [{ pkg: gonum.org/v1/gonum, desc: adapters compute no statistic }]
        plan:
          files: ["**/internal/plan/**", "!$test"]
          list-mode: lax
          allow: [github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/measure, desc: a later part }
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/judge, desc: a later part }
        engine:
          files: ["**/internal/measure/engine/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/adapters/lang, desc: the engine names no runtime }
            - { pkg: github.com/orchestrate/orchestrate/adapters/harness, desc: the engine names no runtime }
        policy:
          files: ["**/internal/measure/policy/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/adapters, desc: policy is pure }
            - { pkg: os, desc: policy is pure }
        before-render:
          files: ["**/internal/{plan,measure,judge,store}/**", "!$test"]
          deny: [{ pkg: github.com/orchestrate/orchestrate/orchestrator/internal/render, desc: a later part }]
        reading:
          files: ["**/adapters/formats/**", "**/internal/{store,render}/**", "**/internal/judge/{analysis,compare,history,labels}/**", "!$test"]
          list-mode: lax
          allow: [github.com/orchestrate/orchestrate/adapters/formats, github.com/orchestrate/orchestrate/adapters/build/walk]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/adapters, desc: this works on a file alone }
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/measure, desc: this works on a file alone }
            - { pkg: os/exec, desc: reading a file runs nothing }
        render:
          files: ["**/internal/render/**", "!$test"]
          deny:
            - { pkg: github.com/orchestrate/orchestrate/orchestrator/internal/judge/stats, desc: render computes no statistic }
            - { pkg: gonum.org/v1/gonum/stat, desc: render computes no statistic }
        cli:
          files: ["**/internal/cli/**", "!$test"]
          deny: [{ pkg: github.com/orchestrate/orchestrate/orchestrator/internal/measure/engine, desc: that belongs to schedule }]
        flags:
          files: ["!**/internal/cli/**"]
          deny: [{ pkg: github.com/urfave/cli, desc: only cli knows about flags }]
