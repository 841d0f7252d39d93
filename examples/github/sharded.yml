# Compares each pull request with its base on four runners, and joins their verdicts.
# Copy it to .github/workflows/, and put a commit or tag of orchestrate in the place of "main".
name: benchmarks

on: pull_request

permissions: {contents: read}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1/4, 2/4, 3/4, 4/4]
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      # Add setup-go, setup-java, setup-dotnet or setup-node as your project needs them.
      - uses: orchestrate/orchestrate@main
        with:
          shard: ${{ matrix.shard }}

  merge:
    needs: shard
    # Also after a failed shard: the merge then shows the failure or names the gap.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions: {contents: read, pull-requests: write}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: orchestrate/orchestrate@main
        with: {shard: merge}
