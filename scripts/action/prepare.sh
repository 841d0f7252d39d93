#!/usr/bin/env bash
# Refuses what would be unsafe, fetches a pull request's base and provides orchestrate.
# It runs nothing of the project's.
# shellcheck source=scripts/action/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/action/base.sh
source "$(dirname "$0")/base.sh"

# choose_mode says what this job does: measure the whole or a shard, merge shards, or relay a fork's results.
choose_mode() {
  artifact=orchestrate-$NAME
  # Events such as pull_request_target hold secrets and a write token, whoever wrote the code.
  case $GITHUB_EVENT_NAME/$SHARD in
    workflow_run/) mode=relay ;;
    pull_request/* | merge_group/* | push/* | schedule/* | workflow_dispatch/*) mode=${SHARD:-whole} ;;
    *) fail "This event could run a stranger's code with your secrets. Use pull_request, merge_group, push, schedule or workflow_dispatch." ;;
  esac
  if [[ $SHARD =~ ^[1-9][0-9]*/[1-9][0-9]*$ ]]; then
    mode=shard artifact+=-shard-${SHARD%/*}
  elif [[ -n $SHARD && $SHARD != merge ]]; then
    fail "The input shard must be a part such as 2/4, or merge."
  fi
}

check_inputs() {
  [[ $NAME =~ ^[A-Za-z0-9][A-Za-z0-9._-]*$ ]] || fail "The input name may hold only letters, digits, dots, dashes and underscores."
  [[ "$COMMENT $FAIL_INCONCLUSIVE $REPORT_ONLY " =~ ^((true|false) ){3}$ ]] || fail "The inputs comment, fail-inconclusive and report-only must be true or false."
  command -v jq >/dev/null || fail "This runner lacks jq. Install it in an earlier step."
  command -v curl >/dev/null || fail "This runner lacks curl. Install it in an earlier step."
}

check_checkout() {
  command -v git >/dev/null || fail "This runner lacks git. Install it before actions/checkout."
  trust_checkout
  git rev-parse --quiet --verify HEAD >/dev/null || fail "git cannot read this checkout; the log says why. It must be version 2.32 or later."
  if git config --get-regexp '^http\..*extraheader$' >/dev/null; then
    fail "The checkout holds a token that benchmarks could read. Give actions/checkout the input persist-credentials: false."
  fi
}

# provide builds with the Go that is there, because installing another would change what is measured.
provide() {
  if [[ -n $EXECUTABLE ]]; then
    cp "$(command -v -- "$EXECUTABLE")" "$work/orchestrate" 2>/dev/null || fail "The input executable names no program."
    return
  fi
  command -v go >/dev/null || fail "Building orchestrate needs Go 1.21 or later. Put actions/setup-go before this step, or set the input executable."
  # A runner unpacks an action, without its history, into a folder that is named after the ref.
  local version=github.com/orchestrate/orchestrate/orchestrator/internal/cli.releaseVersion=${GITHUB_ACTION_PATH##*[/\\]}
  CGO_ENABLED=0 GOTOOLCHAIN=auto GOWORK=off GOFLAGS=-buildvcs=false \
    go build -C "$GITHUB_ACTION_PATH" -trimpath -ldflags "-X '$version'" -o "$work/orchestrate" ./orchestrator/cmd/orchestrate
}

check_inputs
choose_mode
work=$(mktemp -d "$RUNNER_TEMP/orchestrate.XXXXXX")
mkdir "$work/results"
touch "$work/accepted"
[[ $mode == relay ]] || check_checkout
[[ $GITHUB_EVENT_NAME != pull_request && $GITHUB_EVENT_NAME != merge_group ]] || fetch_base
provide
printf '%s\n' "work=$work" "mode=$mode" "artifact=$artifact" >>"$GITHUB_OUTPUT"
