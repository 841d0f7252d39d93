#!/usr/bin/env bash
# Times merge, report and validate on synthetic runs. Needs GNU time.
#
#   bench/scale/measure.sh [BENCHMARKS...]     default: 250 500 1000
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$(dirname "$0")/../.." -o "$work" ./orchestrator/cmd/orchestrate ./bench/scale
cd "$work"

timed() {
  if ! env time --output=time.txt --format='%e s, %M KiB' ./orchestrate "$@" >log.txt 2>&1; then
    tail log.txt >&2
    exit 1
  fi
  printf '  %-8s %s\n' "$1" "$(<time.txt)"
}

(($#)) || set -- 250 500 1000
for benchmarks; do
  ./scale -benchmarks "$benchmarks"
  echo "$benchmarks benchmarks"
  timed merge shard-*.json --output report.json
  timed report report.json
  timed validate report.json
  echo "  the report has $(wc -c <report.json) bytes"
done
