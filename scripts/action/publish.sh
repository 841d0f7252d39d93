#!/usr/bin/env bash
# Writes the job's summary, keeps one comment up to date, and ends with the verdict.
# shellcheck source=scripts/action/common.sh
source "$(dirname "$0")/common.sh"

marker="<!-- orchestrate: $NAME -->"
body=$WORK/body.md

compose() {
  local verdict
  case $OUTCOME in
    pass) verdict="within the limits" ;;
    fail) verdict="a limit was exceeded" ;;
    inconclusive) verdict="inconclusive" ;;
    measured) verdict="measured, with no limit applied" ;;
    empty) verdict="nothing to measure" ;;
    *) verdict="the run failed" ;;
  esac
  printf '%s\n### orchestrate, %s: %s\n\n' "$marker" "$NAME" "$verdict"
  printf 'For %s. [Log](%s)' "$(event '.pull_request.head.sha // .workflow_run.head_sha // env.GITHUB_SHA')" \
    "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$(event '.workflow_run.id // env.GITHUB_RUN_ID')"
  [[ $MODE != relay ]] || printf " · As the pull request's own code reported it"
  [[ -z $ARTIFACT_URL ]] || printf ' · [Page and report](%s)' "$ARTIFACT_URL"
  printf '\n\n'
  [[ ! -e $WORK/summary.md ]] || cat "$WORK/summary.md"
}

# own_comment prints the id of our comment, if there is one. Anyone can write the marker,
# so the author must fit too: the token's user, or a bot if the token has none.
own_comment() {
  local login page comments
  login=$(api user 2>/dev/null | jq --raw-output .login) || login=
  for ((page = 1; ; page++)); do
    comments=$(api "$1?per_page=100&page=$page") || return
    jq --exit-status --arg marker "$marker" --arg login "$login" '
      first(.[] | select(if $login == "" then .user.type == "Bot" else .user.login == $login end)
                | select(.body // "" | startswith($marker)) | .id | numbers) // empty' <<<"$comments" && return
    [[ $(jq length <<<"$comments") == 100 ]] || return 0
  done
}

# relayed_number asks GitHub which pull request the run was for, since its artifact could name any.
# It prints nothing once that has a newer commit.
relayed_number() {
  [[ $(event .workflow_run.event) == pull_request ]] || return 0
  api "repos/$GITHUB_REPOSITORY/pulls" --get --data-urlencode "head=$(event '.workflow_run | .head_repository.owner.login + ":" + .head_branch')" |
    jq --arg sha "$(event .workflow_run.head_sha)" 'first(.[] | select(.head.sha == $sha) | .number | numbers)'
}

# comment NUMBER
comment() {
  local id method=POST path
  path=repos/$GITHUB_REPOSITORY/issues/$1/comments
  id=$(own_comment "$path") || return
  [[ -z $id ]] || method=PATCH path=repos/$GITHUB_REPOSITORY/issues/comments/$id
  # A comment holds 65,536 characters.
  jq --raw-input --slurp '{body: .[:65000]}' "$body" >"$WORK/comment.json" &&
    api "$path" --request "$method" --data-binary "@$WORK/comment.json" >/dev/null
}

compose >"$body"
cat "$body" >>"$GITHUB_STEP_SUMMARY"
if [[ $MODE == relay ]]; then
  if ! number=$(relayed_number) || { [[ -n $number ]] && ! comment "$number"; }; then
    fail "The comment could not be written. Give the job the permissions pull-requests: write and actions: read."
  fi
  exit
fi
if [[ $GITHUB_EVENT_NAME == pull_request && $COMMENT == true && $MODE != shard ]] && ! comment "$(event .pull_request.number)"; then
  echo "::notice title=orchestrate::The results are only in the job's summary. A comment needs pull-requests: write, which a fork's token never has."
fi

end=fail
[[ $REPORT_ONLY == false ]] || end=warn
case $OUTCOME in
  pass | measured) ;;
  empty) warn "No benchmarks were found, so nothing was measured." ;;
  inconclusive)
    [[ $FAIL_INCONCLUSIVE == true ]] || end=warn
    "$end" "A slowdown could be neither shown nor ruled out; see the job's summary."
    ;;
  fail) "$end" "A benchmark exceeded its limit; see the job's summary." ;;
  *) "$end" "The benchmarks could not be measured; see the job's summary." ;;
esac
