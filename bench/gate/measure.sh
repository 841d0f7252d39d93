#!/usr/bin/env bash
# Runs a 5% slowdown gate on the render benchmark of examples/gate, in a scratch
# repository, and counts how it ends.
#
#   bench/gate/measure.sh planted [RUNS [FLAG...]]     the code is 10% slower
#   bench/gate/measure.sh unchanged [RUNS [FLAG...]]   the same code, beside a CPU load
#
# Flags go to orchestrate run. LOAD is the number of busy loops: by default none
# for planted, and one per core for unchanged.
set -euo pipefail

scenario=${1:?name a scenario: planted or unchanged}
runs=${2:-1}
repository=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
loops=()
trap '((${#loops[@]} == 0)) || kill "${loops[@]}"; rm -rf "$work"' EXIT

go build -C "$repository" -o "$work/orchestrate" ./orchestrator/cmd/orchestrate
cp -R "$repository/examples/gate" "$work/tool"
cd "$work/tool"
go mod init example.org/document 2>/dev/null
git init --quiet
git add --all
git -c user.name=bench -c user.email=bench@example.org -c commit.gpgSign=false commit --quiet --message unchanged

case $scenario in
planted)
  load=${LOAD:-0}
  sed 's/^func Render(/func render(/' "$repository/examples/gate/document.go" >document.go
  cat >>document.go <<'GO'

var calls int

// Render does its work twice on every tenth call.
func Render(document *Document) int {
	if calls++; calls%10 == 0 {
		render(document)
	}
	return render(document)
}
GO
  ;;
unchanged) load=${LOAD:-$(getconf _NPROCESSORS_ONLN)} ;;
*)
  echo "unknown scenario $scenario" >&2
  exit 1
  ;;
esac

for ((i = 0; i < load; i++)); do
  sh -c 'while :; do :; done' &
  loops+=($!)
done

failed=0
for ((run = 1; run <= runs; run++)); do
  status=0 SECONDS=0
  ../orchestrate run --against HEAD --thresholds slowdown.yaml --filter render --width 200 "${@:3}" >../log.txt 2>&1 || status=$?
  if ((status == 2)); then
    failed=$((failed + 1))
  elif ((status != 0)); then
    cat ../log.txt >&2
    exit 1
  fi
  echo "run $run, exit $status, $SECONDS s: $(grep -m 1 ' slowdown ' ../log.txt)"
done
echo "$scenario, beside $load busy loops: $failed of $runs runs failed the gate"
