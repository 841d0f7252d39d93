# Compares each pull request with its base, on the same runner, and keeps a history of
# the main branch. It needs no suite and no thresholds file. Copy it to .github/workflows/,
# and put the commit or tag of orchestrate that you want in the place of "main" after the @.
name: benchmarks

on:
  pull_request:
  push:
    branches: [main]

permissions: {}

concurrency:
  group: benchmarks-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  compare:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions: {contents: read, pull-requests: write}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      # Add setup-go, setup-java, setup-dotnet or setup-node as your project needs them.
      - uses: orchestrate/orchestrate@main

  # A job of its own, so that no pull request runs with the right to push.
  record:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions: {contents: write}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: orchestrate/orchestrate@main
