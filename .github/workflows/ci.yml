name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # The check expects Debian, root, Go and micromamba.
    container: golang:1.26-bookworm
    timeout-minutes: 60
    steps:
      - name: Install what unpacks micromamba
        run: apt-get update -qq && apt-get install -qq bzip2
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none, micromamba-binary-path: /usr/local/bin/micromamba}
      - name: Test, lint and compile for every target
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run

  # Untested: this job has never run, so it cannot fail the workflow yet.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, tests: ^TestWindows}
          - {os: macos-latest, tests: '^TestScripts$/^(exec|run|against|gate|shards)$'}
    runs-on: ${{ matrix.os }}
    continue-on-error: true
    timeout-minutes: 30
    defaults:
      run: {shell: bash}
    steps:
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-go@v6
        with: {go-version-file: go.mod}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "21"}
      - uses: actions/setup-dotnet@v5
        with: {dotnet-version: 8.0.x}
      - uses: actions/setup-node@v5
        with: {node-version: 22}
      - name: Test
        env:
          TESTS: ${{ matrix.tests }}
        run: go test ./orchestrator/cmd/orchestrate -run "$TESTS"
      - name: Measure the built-in suite
        run: |
          go run ./orchestrator/cmd/orchestrate run --preset fast
          go run ./orchestrator/cmd/orchestrate validate orchestrate-report.json
