name: orchestrate
description: Compare a pull request's benchmarks with its base, and keep their history on the main branch.

# docs/github-action.md explains these.
inputs:
  target:
    description: A suite, or a folder whose suite or else whose own benchmarks are run.
    default: .
  max-slowdown:
    description: How much slower a pull request may make a benchmark. Empty for no such limit.
    default: 5%
  thresholds:
    description: A thresholds file with further limits for pull requests.
    default: ""
  time-limit:
    description: How long building and measuring may take. Keep it below the job's timeout. Empty for no limit.
    default: 30m
  fail-inconclusive:
    description: Whether a slowdown that could not be decided fails the step.
    default: "true"
  report-only:
    description: Whether the step passes with a warning whatever the outcome.
    default: "false"
  shard:
    description: Measure one part, such as 2/4. Then merge, in a later job, joins the parts and gives the verdict.
    default: ""
  args:
    description: Further flags for orchestrate run. Quotes group words; nothing is expanded.
    default: ""
  working-directory:
    description: The folder, within the checkout, to run in.
    default: .
  name:
    description: Keeps apart the comments, artifacts and histories of several uses, as in a matrix.
    default: benchmarks
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  history-branch:
    description: The branch that holds the reports of the main branch. Empty for no history.
    default: orchestrate-history
  executable:
    description: An orchestrate to use, instead of building this one with the runner's Go.
    default: ""
  token:
    description: For fetching the base, the comment and the history. Benchmarks are not given it.
    default: ${{ github.token }}

outputs:
  outcome:
    description: pass, fail, inconclusive, measured, empty or error.
    value: ${{ steps.measure.outputs.outcome }}
  results:
    description: The folder that holds report.json and the pages.
    value: ${{ steps.prepare.outputs.work }}/results

# Values reach the scripts only as variables, so none can become part of a command.
runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        NAME: ${{ inputs.name }}
        EXECUTABLE: ${{ inputs.executable }}
        COMMENT: ${{ inputs.comment }}
        FAIL_INCONCLUSIVE: ${{ inputs.fail-inconclusive }}
        REPORT_ONLY: ${{ inputs.report-only }}
        SHARD: ${{ inputs.shard }}
        TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/prepare.sh"

    # If a download fails, the next step says what is missing.
    - id: shards
      if: steps.prepare.outputs.mode == 'merge'
      uses: actions/download-artifact@v5
      continue-on-error: true
      with:
        pattern: orchestrate-${{ inputs.name }}-shard-*
        merge-multiple: true
        path: ${{ steps.prepare.outputs.work }}/received

    - id: fork
      if: steps.prepare.outputs.mode == 'relay'
      uses: actions/download-artifact@v5
      continue-on-error: true
      with:
        name: orchestrate-${{ inputs.name }}
        run-id: ${{ github.event.workflow_run.id }}
        github-token: ${{ inputs.token }}
        path: ${{ steps.prepare.outputs.work }}/received

    # Only this step runs the project's code, and it has no token.
    - id: measure
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        WORK: ${{ steps.prepare.outputs.work }}
        MODE: ${{ steps.prepare.outputs.mode }}
        SHARD: ${{ inputs.shard }}
        TIME_LIMIT: ${{ inputs.time-limit }}
        BASE: ${{ steps.prepare.outputs.base }}
        TARGET: ${{ inputs.target }}
        MAX_SLOWDOWN: ${{ inputs.max-slowdown }}
        THRESHOLDS: ${{ inputs.thresholds }}
        ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/measure.sh"

    - id: record
      if: steps.prepare.outputs.mode == 'whole' || steps.prepare.outputs.mode == 'merge'
      shell: bash
      env:
        WORK: ${{ steps.prepare.outputs.work }}
        NAME: ${{ inputs.name }}
        BRANCH: ${{ inputs.history-branch }}
        TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/record.sh"

    - id: upload
      if: steps.prepare.outputs.mode != 'relay'
      uses: actions/upload-artifact@v4
      # The verdict must not depend on a full quota.
      continue-on-error: true
      with:
        name: ${{ steps.prepare.outputs.artifact }}
        path: ${{ steps.prepare.outputs.work }}/results
        if-no-files-found: ignore
        overwrite: true

    - id: publish
      shell: bash
      env:
        WORK: ${{ steps.prepare.outputs.work }}
        MODE: ${{ steps.prepare.outputs.mode }}
        REPORT_ONLY: ${{ inputs.report-only }}
        OUTCOME: ${{ steps.measure.outputs.outcome }}
        ARTIFACT_URL: ${{ steps.upload.outputs.artifact-url }}
        NAME: ${{ inputs.name }}
        COMMENT: ${{ inputs.comment }}
        FAIL_INCONCLUSIVE: ${{ inputs.fail-inconclusive }}
        TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action/publish.sh"
