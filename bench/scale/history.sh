#!/usr/bin/env bash
# Times history on synthetic reports of one runtime, with 10 processes of 30 samples for
# each benchmark. Needs GNU time, and at the default size 5 GB in TMPDIR.
#
#   bench/scale/history.sh [REPORTS [BENCHMARKS]]     default: 1000 100
set -euo pipefail

reports=${1:-1000} benchmarks=${2:-100}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$(dirname "$0")/../.." -o "$work" ./orchestrator/cmd/orchestrate ./bench/scale/...
cd "$work"

./scale -benchmarks "$benchmarks" -runtimes 1
./orchestrate merge shard-*.json --output report.json >/dev/null
mkdir reports
./history -reports "$reports" report.json reports

echo "$reports reports of $benchmarks benchmarks, $(du -sm reports | cut -f1) MiB"
for format in table html csv; do
  env time --format="  $format: %e s, %U s of CPU, %M KiB" ./orchestrate history reports --format "$format" --output "out.$format"
done
echo "  $(($(wc -l <out.csv) - 1)) steps found, $(((benchmarks + 9) / 10)) planted; the page has $(wc -c <out.html) bytes"
