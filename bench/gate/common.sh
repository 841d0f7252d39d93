# shellcheck shell=bash
# What the benchmarks of the gate share. The caller sets flags, which go to orchestrate.

repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
loops=()

stop_load() {
  ((${#loops[@]} == 0)) || kill "${loops[@]}"
  loops=()
}
trap 'stop_load; rm -rf "$work"' EXIT

# Each core is busy for 0.1 to 2 s, then idle for as long.
start_load() {
  local core tenths
  for ((core = 0; core < $(getconf _NPROCESSORS_ONLN); core++)); do
    while :; do
      tenths=$((RANDOM % 20 + 1))
      timeout "$((tenths / 10)).$((tenths % 10))" sh -c 'while :; do :; done' || sleep "$((tenths / 10)).$((tenths % 10))"
    done &
    loops+=($!)
  done
}

commit() {
  git add --all
  git -c user.name=bench -c user.email=bench@example.org -c commit.gpgSign=false commit --quiet --message "$1"
}

# orchestrate leaves its exit code in status, and returns 1 at an error.
orchestrate() {
  status=0 SECONDS=0
  # shellcheck disable=SC2154
  "$work/orchestrate" "$@" ${flags[@]+"${flags[@]}"} >"$work/out.txt" 2>"$work/err.txt" || status=$?
  if ((status != 0 && status != 2 && status != 3)); then
    cat "$work/out.txt" "$work/err.txt" >&2
    return 1
  fi
}

go build -C "$repository" -trimpath -o "$work/orchestrate" ./orchestrator/cmd/orchestrate
