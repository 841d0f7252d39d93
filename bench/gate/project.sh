#!/usr/bin/env bash
# Counts how a 5% gate ends on a project's whole suite, in a scratch copy of its clone.
# It needs a quiet machine, and makes its own load.
#
#   bench/gate/project.sh SCENARIO FOLDER [RUNS [FLAG...]]
#
#   harmless         a function that nothing calls is added; all is measured
#   harmless-loaded  the same, beside a load that comes and goes
#   changed          the clone's uncommitted change, such as a planted slowdown
#   commits          each of the last RUNS commits against its parent
#   text             a line is added to the README
#   peers            one pass of go test -bench, then benchstat on a harmless edit
#
# RUNS is 20 by default. Flags go to orchestrate. Each run prints a line.
# FILES lists the Go, Rust, C++ or Python files that get the function in turn; by default
# those of the top Go package. REPORTS names a folder that keeps each run's report.
set -euo pipefail

scenario=$1 runs=${3:-20} flags=("${@:4}")
# shellcheck source=bench/gate/common.sh
source "$(dirname "$0")/common.sh"
cp -a "$2" "$work/project"
cd "$work/project"

# move_code N adds a function of N statements that never runs, and that the linker must keep.
move_code() {
  local files=() file i head statement='    n = n * n / 3 + %d;\n' tail='    return n;\n}\n'
  git checkout --quiet .
  read -ra files <<<"${FILES:-$(go list -f '{{join .GoFiles " "}}' .)}"
  file=${files[$1 % ${#files[@]}]}
  case $file in
  *.go) head='var neverCalled func(int) int\n\nfunc init() { neverCalled = padding }\n\nfunc padding(n int) int {' ;;
  *.rs) head='#[used]\nstatic NEVER_CALLED: fn(u64) -> u64 = padding;\n\nfn padding(mut n: u64) -> u64 {' ;;
  *.py) head='def padding(n):' tail='    return n\n' ;;
  *) head='__attribute__((used, retain)) static unsigned padding(unsigned n) {' ;;
  esac
  # shellcheck disable=SC2059 # They are formats.
  {
    printf "\n$head\n"
    for ((i = 0; i < $1; i++)); do printf "$statement" "$i"; done
    printf "$tail"
  } >>"$file"
}

# gate NAME REVISION [FLAG...] counts today's rows by their status and verdict.
gate() {
  local start=$EPOCHREALTIME report=${REPORTS:-$work}/$scenario-$run.json
  orchestrate run ./... --against "$2" --max-slowdown 5% --output "$report" "${@:3}" || { echo "$1: exit $status" && return; }
  jq -r --arg name "$1" --argjson status "$status" --argjson seconds "$(jq -n "$EPOCHREALTIME - $start")" '
    [.runtimes[] | select(.labels.revision == null).name] as $today
    | [.results[] | select(.runtime | IN($today[]))] as $rows
    | "\($name): exit \($status), \($seconds * 10 | round / 10) s, \($rows | length) rows, "
      + "\($rows | map(select(.status == "unchanged")) | length) unchanged, "
      + "\($rows | map(select(.comparison.verdict | IN("faster", "slower"))) | length) called faster or slower"
      + ([.gate.decisions[]? | select(.outcome != "pass") | "; \(.outcome) \(.benchmark) \(.measured | round)%"] | join(""))' "$report"
}

peers() {
  local side
  go test -run '^$' -bench '^$' ./... >/dev/null
  SECONDS=0
  go test -run '^$' -bench . ./... >/dev/null
  echo "one pass of go test -bench: $SECONDS s"
  GOBIN=$work go install -C "$repository" golang.org/x/perf/cmd/benchstat
  go test -c -o "$work/old.test" .
  for ((run = 1; run <= runs; run++)); do
    move_code $((7 * run))
    go test -c -o "$work/new.test" .
    rm -f "$work"/{old,new}.txt
    SECONDS=0
    for _ in {1..10}; do
      for side in old new; do "$work/$side.test" -test.run '^$' -test.bench . -test.benchtime 100ms >>"$work/$side.txt"; done
    done
    "$work/benchstat" -filter .unit:ns/op "$work/old.txt" "$work/new.txt" | grep 'p=' >"$work/rows.txt"
    echo "benchstat $run: $SECONDS s, $(wc -l <"$work/rows.txt") rows, $(grep -vc '~' "$work/rows.txt" || :) called faster or slower"
  done
}

[[ $scenario != *-loaded ]] || start_load
[[ $scenario != peers ]] || { peers && exit; }
head=$(git rev-parse HEAD)
for ((run = 1; run <= runs; run++)); do
  case $scenario in
  harmless | harmless-loaded) move_code $((7 * run)) && gate "$scenario $run" HEAD --measure-all ;;
  changed) gate "changed $run" HEAD ;;
  commits) git checkout --quiet "$head~$((run - 1))" && gate "$(git log -1 --format='%h %<(50,trunc)%s')" HEAD~1 ;;
  text) echo "Line $run." >>README.md && gate "text $run" HEAD ;;
  *) echo "unknown scenario $scenario; the top of $0 lists them" >&2 && exit 1 ;;
  esac
done
