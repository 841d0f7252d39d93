# Short names for commands that also run without Task (https://taskfile.dev).
version: "3"

tasks:
  default:
    cmd: "{{.TASK_EXE}} --list"
    silent: true

  build:
    desc: Build bin/orchestrate
    cmd: go build -buildvcs=true -o bin/ ./orchestrator/cmd/orchestrate

  toolchains:
    desc: Install the runtimes that the study and the tests need, where missing
    cmd: go run ./orchestrator/cmd/orchestrate doctor --install all

  test:
    desc: Install what the tests need and run them
    cmd: scripts/test {{.CLI_ARGS}}

  lint:
    desc: Lint and type-check every language, or those named after --
    cmd: scripts/lint {{.CLI_ARGS}}

  bench:
    desc: Run the Go benchmarks of orchestrate's own code
    cmd: go test -run '^$' -bench . {{.CLI_ARGS | default "./..."}}

  bench:accuracy:
    desc: Measure how often intervals and verdicts are right
    cmd: go run ./bench/accuracy {{.CLI_ARGS}}

  bench:conformance:
    desc: Hold a project's rows, failures and times against its own harness's
    cmd: go run ./bench/conformance {{.CLI_ARGS}}

  bench:service:
    desc: Measure services whose answers are known, beside wrk
    cmd: go run ./bench/service {{.CLI_ARGS}}

  bench:profile:
    desc: Measure how often profiles name the right function, and how threads scale
    cmd: go run ./bench/profile {{.CLI_ARGS}}

  release:
    desc: Build static archives and checksums for six targets in dist/
    cmd: scripts/release {{.CLI_ARGS}}

  slurm:
    desc: Run a sharded suite on a throwaway Slurm cluster (needs root)
    cmd: examples/slurm/local-cluster.sh
