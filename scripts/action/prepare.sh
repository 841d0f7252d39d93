#!/usr/bin/env bash
# Refuses what would be unsafe, fetches a pull request's base and provides orchestrate.
# It runs nothing of the project's.
# shellcheck source=scripts/action/common.sh
source "$(dirname "$0")/common.sh"

check() {
  # Events such as pull_request_target hold secrets and a write token, whoever wrote the code.
  case $GITHUB_EVENT_NAME in
    pull_request | merge_group | push | schedule | workflow_dispatch) ;;
    *) fail "This event could run a stranger's code with your secrets. Use pull_request, merge_group, push, schedule or workflow_dispatch." ;;
  esac
  [[ $NAME =~ ^[A-Za-z0-9][A-Za-z0-9._-]*$ ]] || fail "The input name may hold only letters, digits, dots, dashes and underscores."
  [[ $COMMENT =~ ^(true|false)$ && $FAIL_INCONCLUSIVE =~ ^(true|false)$ ]] || fail "The inputs comment and fail-inconclusive must be true or false."
  command -v jq >/dev/null || fail "This runner lacks jq. Install it in an earlier step."
  git rev-parse --quiet --verify HEAD >/dev/null || fail "There is no git checkout here. Put actions/checkout before this step."
  if git config --get-regexp '^http\..*extraheader$' >/dev/null; then
    fail "The checkout holds a token that benchmarks could read. Give actions/checkout the input persist-credentials: false."
  fi
}

# base_commit gives the commit from which the checkout differs by the change alone.
base_commit() {
  local parents head
  head=$(event .pull_request.head.sha)
  # A shallow clone hides a commit's parents from everything but the commit's own text.
  read -ra parents <<<"$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | tr '\n' ' ')"
  if [[ $GITHUB_EVENT_NAME == merge_group ]]; then
    event .merge_group.base_sha
  elif [[ ${parents[1]-} == "$head" ]]; then
    # This is GitHub's trial merge, which may be newer than the base in the event.
    echo "${parents[0]}"
  else
    api "repos/$GITHUB_REPOSITORY/compare/$(event .pull_request.base.sha)...$(git rev-parse HEAD)?per_page=1" | jq --raw-output .merge_base_commit.sha
  fi
}

fetch_base() {
  local base depth=()
  base=$(base_commit) || base=
  [[ $base =~ ^[0-9a-f]{40,64}$ ]] || fail "The base of this change could not be told. Let actions/checkout choose the ref."
  [[ $(git rev-parse --is-shallow-repository) == false ]] || depth=(--depth=1)
  git cat-file -e "$base" 2>/dev/null || as_text git_with_token fetch --quiet --no-tags ${depth[@]+"${depth[@]}"} "$repository_url" "$base" ||
    fail "The base could not be fetched. Give the job the permission contents: read."
  echo "base=$base" >>"$GITHUB_OUTPUT"
}

# provide builds with the Go that is there, because installing another would change what is measured.
provide() {
  if [[ -n $EXECUTABLE ]]; then
    cp "$(command -v -- "$EXECUTABLE")" "$work/orchestrate" 2>/dev/null || fail "The input executable names no program."
    return
  fi
  command -v go >/dev/null || fail "Building orchestrate needs Go 1.21 or later. Put actions/setup-go before this step, or set the input executable."
  CGO_ENABLED=0 GOTOOLCHAIN=auto GOWORK=off GOFLAGS=-buildvcs=false \
    go build -C "$GITHUB_ACTION_PATH" -o "$work/orchestrate" ./orchestrator/cmd/orchestrate
}

check
[[ $GITHUB_EVENT_NAME != pull_request && $GITHUB_EVENT_NAME != merge_group ]] || fetch_base
work=$(mktemp -d "$RUNNER_TEMP/orchestrate.XXXXXX")
mkdir "$work/results"
provide
echo "work=$work" >>"$GITHUB_OUTPUT"
