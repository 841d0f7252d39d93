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
