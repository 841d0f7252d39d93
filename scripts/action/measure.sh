#!/usr/bin/env bash
# Runs the benchmarks, beside those of BASE if there is one. It leaves the results and
# summary.md in WORK, and succeeds whatever the outcome, so that they get published.
# shellcheck source=scripts/action/common.sh
source "$(dirname "$0")/common.sh"

readonly exit_error=1 exit_failed=2 exit_inconclusive=3
report=$WORK/results/report.json summary=$WORK/summary.md log=$WORK/log

flags=(--output "$report" --html "$WORK/results/report.html" --markdown "$summary")
if [[ $ARGS == *[![:space:]]* ]]; then
  # xargs honours quotes, and unlike a shell expands nothing.
  xargs printf '%s\0' <<<"$ARGS" >"$WORK/args" || fail "The input args has a quote that is not closed."
  while IFS= read -rd '' word; do flags+=("$word"); done <"$WORK/args"
fi

run() (
  command=("$WORK/orchestrate" run "${flags[@]}" "$@" -- "$TARGET")
  # The runner's tokens, and the files through which one step steers the next.
  unset GITHUB_TOKEN GH_TOKEN GITHUB_ENV GITHUB_PATH GITHUB_OUTPUT GITHUB_STATE GITHUB_STEP_SUMMARY "${!ACTIONS_@}"
  # A build may give these names a meaning of its own.
  unset WORK BASE TARGET MAX_SLOWDOWN THRESHOLDS ARGS
  "${command[@]}" </dev/null 2>&1 | tee -a "$log"
)

measure() {
  status=0
  as_text run "$@" || status=$?
}

refused_with() { [[ ! -e $report ]] && grep -q "$1" "$log"; }

suite_is_new() {
  local suite
  for suite in "$TARGET" "$TARGET/orchestrate.yaml" "$TARGET/orchestrate.yml"; do
    if [[ -f $suite ]]; then
      [[ -z $(git ls-tree "$BASE" -- "$suite") ]]
      return
    fi
  done
  return 1
}

# compare lets the change that brings the first benchmarks pass, but no other go ungated.
compare() {
  local against=(--against "${BASE:0:12}") limits=()
  [[ -z $MAX_SLOWDOWN ]] || limits+=(--max-slowdown "$MAX_SLOWDOWN")
  [[ -z $THRESHOLDS ]] || limits+=(--thresholds "$THRESHOLDS")
  measure "${against[@]}" ${limits[@]+"${limits[@]}" --inconclusive-exit "$exit_inconclusive"}
  if ((status != exit_error)); then
    return
  elif suite_is_new; then
    measure
  elif refused_with 'there is nothing to compare with'; then
    measure "${against[@]}"
    ((status != 0)) || jq --exit-status 'all(.runtimes[]; .labels.revision == null)' "$report" >/dev/null || status=$exit_error
  fi
  ((status != 0)) || printf '\nThe base cannot run these benchmarks, so they were measured alone. Limits apply from the next change on.\n' >>"$summary"
}

if [[ -n $BASE ]]; then compare; else measure; fi
case $status in
  0) outcome=$(jq --raw-output 'if .gate.decisions then "pass" else "measured" end' "$report") ;;
  "$exit_failed") outcome=fail ;;
  "$exit_inconclusive") outcome=inconclusive ;;
  *) outcome=error ;;
esac
if refused_with '^orchestrate: no benchmarks were found'; then
  outcome=empty
  echo "This project has no benchmarks yet, so nothing was measured." >"$summary"
elif [[ $outcome == error ]]; then
  # Indented code has no closing mark that the text could forge.
  { printf '\nThe log ends:\n\n' && tail -n 20 "$log" | LC_ALL=C tr -d '\000-\010\013-\037' | cut -c 1-200 | sed 's/^/    /'; } >>"$summary"
fi
echo "outcome=$outcome" >>"$GITHUB_OUTPUT"
