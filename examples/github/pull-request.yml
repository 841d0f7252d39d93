# Fails a pull request that breaks a limit in ./thresholds.json. The base commit is
# measured beside the change, on the same runner, so no stored timing is needed.
# Copy it to .github/workflows/, and set two repository variables:
# ORCHESTRATE_URL, a git URL of orchestrate, and ORCHESTRATE_REF, a tag or commit.
name: benchmark gate

on: pull_request

permissions:
  contents: read

concurrency:
  group: benchmark-gate-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      # This checks out the pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v5
        with: {fetch-depth: 2, persist-credentials: false}
      # Add setup-java, setup-dotnet or setup-node for the runtimes of your suite.
      - uses: actions/setup-go@v6
        with: {go-version: stable}
      - name: Install orchestrate
        env:
          URL: ${{ vars.ORCHESTRATE_URL }}
          REF: ${{ vars.ORCHESTRATE_REF }}
        working-directory: ${{ runner.temp }}
        run: |
          git clone "$URL" source
          git -C source checkout "$REF"
          go install -C source ./orchestrator/cmd/orchestrate
      - name: Measure against the base
        run: orchestrate run --against HEAD^1 --thresholds thresholds.json --output report.json --html report.html
      - name: Summarise
        if: ${{ !cancelled() && hashFiles('report.json') != '' }}
        run: orchestrate report report.json --format markdown >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: report, path: report.*, overwrite: true}
