#!/usr/bin/env bash
# Counts how a 5% gate and a bisection end on real Go code, in scratch repositories.
# It needs a quiet machine, and makes its own load.
#
#   bench/gate/measure.sh [SCENARIO [RUNS [FLAG...]]]
#
#   planted          one go test benchmark is 10% slower
#   planted-bursty   the same, beside a load that comes and goes
#   unchanged        20 benchmarks whose code has not changed, beside that load
#   bisect           10% is planted in one of 64 commits
#   all              each of them, which is the default
#
# RUNS is 20 by default. Flags go to orchestrate.
set -euo pipefail

scenario=${1:-all}
runs=${2:-20}
flags=("${@:3}")
# shellcheck source=bench/gate/common.sh
source "$(dirname "$0")/common.sh"

# new_repository N holds N benchmarks, each of which sorts and hashes ten lists.
new_repository() {
  cd "$(mktemp -d "$work/repository.XXXX")"
  git init --quiet
  printf 'module example.org/work\n\ngo 1.24\n' >go.mod
  cat >work.go <<'GO'
package work

import (
	"hash/crc32"
	"slices"
)

var lists = 10

func Work(size int) (sum uint32) {
	list := make([]byte, size)
	for range lists {
		for i := range list {
			list[i] = byte(i * i * 7919 >> 3)
		}
		slices.Sort(list)
		sum = crc32.ChecksumIEEE(list)
	}
	return sum
}
GO
  printf 'package work\n\nimport "testing"\n' >work_test.go
  for ((i = 1; i <= $1; i++)); do
    printf '\nfunc BenchmarkWork%d(b *testing.B) {\n\tfor b.Loop() {\n\t\tWork(%d)\n\t}\n}\n' "$i" $((200 + 50 * i)) >>work_test.go
  done
  commit first
}

plant() { sed 's/lists = 10/lists = 11/' work.go >new && mv new work.go; }

gate() {
  local ends=(0 0 0 0) limits=0 undecided=0
  for ((run = 1; run <= runs; run++)); do
    orchestrate run ./... --against HEAD --max-slowdown 5% --output "$work/report.json" --junit "$work/gate.xml"
    ends[status]=$((ends[status] + 1))
    limits=$((limits + $(grep -c '<testcase' "$work/gate.xml")))
    undecided=$((undecided + $(grep -c '<skipped' "$work/gate.xml" || :)))
    echo "$1, run $run, exit $status, $SECONDS s: $(grep '^Gate ' "$work/out.txt")" >&2
  done
  echo "$1: of $runs runs ${ends[2]} failed, ${ends[0]} passed and ${ends[3]} were inconclusive; $((limits - undecided)) of $limits limits were decided"
}

bisect() {
  local right=0 wrong=0 longest=0 culprit at n
  for ((run = 1; run <= runs; run++)); do
    new_repository 1
    at=$((RANDOM % 64 + 1))
    for ((n = 1; n <= 64; n++)); do
      # Every commit needs a build of its own.
      echo "const Commit${n}Of$RANDOM = $n" >>work.go
      ((n != at)) || plant
      commit "$n"
      ((n != at)) || culprit=$(git rev-parse HEAD)
    done
    orchestrate bisect HEAD~64 HEAD ./...
    longest=$((SECONDS > longest ? SECONDS : longest))
    if [[ $(tail -n 1 "$work/out.txt") == "$culprit" ]]; then
      right=$((right + 1))
    elif ((status == 2)); then
      wrong=$((wrong + 1))
    fi
    echo "bisect, run $run, commit $at, exit $status, $SECONDS s" >&2
  done
  echo "bisect: of $runs runs $right named the right commit and $wrong a wrong one; the longest took $longest s"
}

measure() {
  case $1 in
  planted) new_repository 1 && plant && gate "$1" ;;
  planted-bursty) new_repository 1 && plant && start_load && gate "$1" ;;
  unchanged) new_repository 20 && start_load && gate "$1" ;;
  bisect) bisect ;;
  *)
    echo "unknown scenario $1; choose planted, planted-bursty, unchanged, bisect or all" >&2
    exit 1
    ;;
  esac
  stop_load
}

[[ $scenario != all ]] || scenario="planted planted-bursty unchanged bisect"
for each in $scenario; do
  measure "$each"
done
