# Measures ./orchestrate.yaml on four runners and merges their reports.
# Copy it to .github/workflows/, and set two repository variables:
# ORCHESTRATE_URL, a git URL of orchestrate, and ORCHESTRATE_REF, a tag or commit.
name: benchmarks

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # One build serves every job, since merge refuses shards of different versions.
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-go@v6
        with: {go-version: stable, cache: false}
      - name: Build orchestrate
        env:
          URL: ${{ vars.ORCHESTRATE_URL }}
          REF: ${{ vars.ORCHESTRATE_REF }}
        run: |
          git clone "$URL" source
          git -C source checkout "$REF"
          go build -C source -o ../orchestrate ./orchestrator/cmd/orchestrate
      - uses: actions/upload-artifact@v4
        with: {name: orchestrate, path: orchestrate}

  shard:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      # Add setup-java, setup-dotnet or setup-node for the runtimes of your suite.
      - uses: actions/setup-go@v6
        with: {go-version: stable}
      - uses: actions/download-artifact@v5
        with: {name: orchestrate, path: "${{ runner.temp }}"}
      - name: Measure
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          chmod +x "$RUNNER_TEMP/orchestrate"
          "$RUNNER_TEMP/orchestrate" run --shard "$SHARD/$SHARDS" --output "$RUNNER_TEMP/shard-$SHARD.json"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-*.json
          overwrite: true

  merge:
    needs: shard
    # Also after a failed shard: merge then shows the failure or names the gap.
    if: ${{ !cancelled() && needs.shard.result != 'skipped' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v5
        with: {name: orchestrate}
      - uses: actions/download-artifact@v5
        with: {pattern: shard-*, merge-multiple: true}
      - name: Merge
        run: |
          chmod +x orchestrate
          ./orchestrate merge shard-*.json --output report.json
          ./orchestrate validate report.json
          ./orchestrate report report.json --format markdown >>"$GITHUB_STEP_SUMMARY"
          ./orchestrate report report.json --format html --output report.html
      - uses: actions/upload-artifact@v4
        with: {name: report, path: report.*, overwrite: true}
