#!/usr/bin/env bash
# Runs the benchmarks, beside those of BASE if there is one, or takes what other jobs measured.
# It leaves the results and summary.md in WORK, and succeeds whatever the outcome, so that they get published.
# shellcheck source=scripts/action/common.sh
source "$(dirname "$0")/common.sh"

readonly exit_error=1 exit_failed=2 exit_inconclusive=3 none_found='^orchestrate: no benchmarks were found'
export GIT_CONFIG_GLOBAL=$WORK/gitconfig
# The files of all shards come to lie in one folder.
part=
[[ $MODE != shard ]] || part=-${SHARD%/*}
results=$WORK/results received=$WORK/received summary=$WORK/summary.md log=$WORK/log
report=$results/report$part.json status=0
touch "$log"

limits=()
if [[ -n $BASE ]]; then
  [[ -z $MAX_SLOWDOWN ]] || limits+=(--max-slowdown "$MAX_SLOWDOWN")
  [[ -z $THRESHOLDS ]] || limits+=(--thresholds "$THRESHOLDS")
  while [[ -n $MAX_SLOWDOWN$THRESHOLDS ]] && IFS= read -r line; do limits+=(--accept "$line"); done <"$WORK/accepted"
fi

further=()
if [[ $ARGS == *[![:space:]]* ]]; then
  # xargs honours quotes, and unlike a shell expands nothing.
  xargs printf '%s\0' <<<"$ARGS" >"$WORK/args" || fail "The input args has a quote that is not closed."
  while IFS= read -rd '' word; do further+=("$word"); done <"$WORK/args"
fi

logged() (
  command=("$WORK/orchestrate" "$@")
  # The runner's tokens, and the files through which one step steers the next.
  unset GITHUB_TOKEN GH_TOKEN GITHUB_ENV GITHUB_PATH GITHUB_OUTPUT GITHUB_STATE GITHUB_STEP_SUMMARY "${!ACTIONS_@}"
  # A build may give these names a meaning of its own.
  unset WORK MODE SHARD TIME_LIMIT BASE TARGET MAX_SLOWDOWN THRESHOLDS ARGS
  "${command[@]}" </dev/null 2>&1 | tee -a "$log"
)

orchestrate() {
  status=0
  as_text logged "$@" || status=$?
}

measure() {
  local flags=(--output "$report" --html "$results/report$part.html" --markdown "$summary")
  [[ -z $TIME_LIMIT ]] || flags+=(--time-limit "$TIME_LIMIT")
  [[ $MODE != shard ]] || flags+=(--shard "$SHARD")
  orchestrate run "${flags[@]}" ${further[@]+"${further[@]}"} "$@" -- "$TARGET"
}

refused_with() { [[ ! -e $report ]] && grep -q "$1" "$log"; }

found_none() { refused_with "$none_found"; }

# base_ran is true if the report has a time of the base, or says that it needs none.
base_ran() {
  [[ -e $report ]] && jq --exit-status '[.runtimes[] | select(.labels.revision) | .name] as $old
    | any(.results[]; (.status == "ok" or .status == "unchanged") and (.runtime | IN($old[])))' "$report" >/dev/null
}

# base_lacks_them is true if the base has not got the benchmarks that the target stands for.
base_lacks_them() {
  local suite
  for suite in "$TARGET" "$TARGET/orchestrate.yaml" "$TARGET/orchestrate.yml"; do
    [[ -f $suite ]] || continue
    if [[ -n $(git ls-tree HEAD -- "$suite") ]]; then
      [[ -z $(git ls-tree "$BASE" -- "$suite") ]]
    else
      # No revision has a suite that the job writes.
      refused_with 'there is nothing to compare with'
    fi
    return
  done
  base_has_none
}

# base_has_none looks in a copy of the base. Its filter matches nothing, so that nothing is built.
base_has_none() (
  copy=$WORK/base folder=$(git rev-parse --show-prefix)
  export GIT_INDEX_FILE=$WORK/base.index GIT_LFS_SKIP_SMUDGE=1
  cd "$(git rev-parse --show-toplevel)" && git -c core.sparseCheckout=false read-tree "$BASE" && git checkout-index --all --prefix="$copy/" || return
  unset GIT_INDEX_FILE
  cd "$copy/$folder" 2>/dev/null && [[ -e ${TARGET/%.../.} ]] || return 0
  said=$(log=/dev/null logged list --filter '^\b$' -- "$TARGET") || true
  grep -q "$none_found" <<<"$said"
)

# compare lets the change that brings the first benchmarks pass, but no other go ungated.
compare() {
  measure --against "${BASE:0:12}" ${limits[@]+"${limits[@]}"}
  if ((status == exit_error)) && ! base_ran && ! found_none && base_lacks_them; then
    measure
    ((status != 0)) || printf '\nThe base cannot run these benchmarks, so they were measured alone. Limits apply from the next change on.\n' >>"$summary"
  fi
}

outcome_of_status() {
  case $status in
    0) jq --raw-output 'if .gate then "pass" else "measured" end' "$report" ;;
    "$exit_failed") echo fail ;;
    "$exit_inconclusive") echo inconclusive ;;
    *) echo error ;;
  esac
}

run_benchmarks() {
  if [[ -n $BASE ]]; then compare; else measure; fi
  outcome=$(outcome_of_status)
  if found_none; then
    if [[ -z $BASE ]] || base_has_none; then
      outcome=empty
    else
      echo "The base has benchmarks, and after this change none can be found." >"$summary"
    fi
  fi
}

draw() {
  logged report --output "$results/report.html" -- "$1" && logged report --format markdown --output "$summary" -- "$1"
}

merge_shards() {
  local said
  said=$(cat "$received"/outcome-* 2>/dev/null | sort -u) || true
  case $said in
    "") echo "No shard has uploaded results. Let this job need theirs, and give it the same name." >>"$log" ;;
    empty) outcome=empty ;;
    *)
      [[ $said != measured ]] || limits=()
      orchestrate merge --output "$report" ${limits[@]+"${limits[@]}"} ${further[@]+"${further[@]}"} -- "$received"/report-*.json
      outcome=$(outcome_of_status)
      [[ ! -e $report ]] || as_text draw "$report" || outcome=error
      # A shard may have ended without a report, or with a fault that its report does not hold.
      [[ $said != *error* || $outcome == fail ]] || outcome=error
      [[ $said != *inconclusive* || $said == *error* || -e $report ]] || outcome=inconclusive
      ;;
  esac
}

# relay takes only data from the fork's job: one of a few words, and a report that our own program draws.
relay() {
  outcome=$(grep -m 1 -xE 'pass|fail|inconclusive|measured|empty|error' "$received/outcome" 2>/dev/null) || outcome=error
  [[ ! -e $received/report.json ]] || as_text draw "$received/report.json" || outcome=error
}

outcome=error
case $MODE in
  merge) merge_shards ;;
  relay) relay ;;
  *) run_benchmarks ;;
esac
if [[ $outcome == empty ]]; then
  echo "This project has no benchmarks yet, so nothing was measured." >"$summary"
elif [[ $MODE != relay && ($outcome == error || ! -e $summary) ]]; then
  # Indented code has no closing mark that the text could forge.
  { printf '\nThe log ends:\n\n' && tail -n 20 "$log" | LC_ALL=C tr -d '\000-\010\013-\037' | cut -c 1-200 | sed 's/^/    /'; } >>"$summary"
fi
echo "$outcome" >"$results/outcome$part"
echo "outcome=$outcome" >>"$GITHUB_OUTPUT"
