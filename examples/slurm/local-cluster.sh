#!/usr/bin/env bash
# Tries submit.sh on a throwaway Slurm cluster of two nodes on this machine: one
# shard is killed and requeued half way, and the merged report is then checked.
#
# Needs root, Go, and: apt-get install slurm-wlm iproute2 jq
# The cluster has a network of its own, with only a loopback interface, and its
# own configuration and key. It does not touch a cluster that this machine is in.
set -euo pipefail

fail() {
  echo "local-cluster: $*" >&2
  exit 1
}

if [[ ${1-} != --isolated ]]; then
  ((EUID == 0)) || fail "run this as root"
  for program in go slurmctld slurmd sbatch munged mungekey ip jq; do
    command -v "$program" >/dev/null || fail "$program was not found; install Go, and: apt-get install slurm-wlm iproute2 jq"
  done
  work=$(mktemp -d)
  go build -C "$(dirname "$0")/../.." -o "$work/bin/" ./orchestrator/cmd/orchestrate
  exec unshare --net --uts "$0" --isolated "$work"
fi

here=$(cd "$(dirname "$0")" && pwd) work=$2 daemons=()
export PATH=$work/bin:$PATH SLURM_CONF=$work/slurm.conf
cd "$work"

# await WHAT COMMAND... repeats the command until it succeeds.
await() {
  local what=$1 deadline=$((SECONDS + 300))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $what"
    sleep 0.2
  done
}

nodes_are_idle() { [[ $(sinfo --noheader --states=idle --format=%D 2>/dev/null) == 2 ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
node1_has_a_set() { grep -qs '"results"' results/node1/*.journal; }

stop_cluster() {
  local status=$? i
  if [[ -d results ]]; then
    scancel --me || true
    (await "the jobs to end" queue_is_empty) || true
  fi
  for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
    kill "${daemons[i]}" && wait "${daemons[i]}" || true
  done
  if ((status == 0)); then rm -rf "$work"; else echo "local-cluster: the logs are in $work" >&2; fi
}

start() {
  local name=$1
  shift
  "$@" >"$name.log" 2>&1 &
  daemons+=("$!")
}

configure() {
  cat >slurm.conf <<EOF
ClusterName=orchestrate
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
# A requeued job waits for its old credential to expire.
AuthInfo=socket=$work/munge.socket,cred_expire=10
StateSaveLocation=$work/state
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/%n.pid
SlurmdSpoolDir=$work/spool-%n
ProctrackType=proctrack/linuxproc
SchedulerParameters=sched_interval=1,batch_sched_delay=0
MailProg=/bin/true
NodeName=node1 NodeHostname=node1 NodeAddr=127.0.0.1 Port=17001
NodeName=node2 NodeHostname=node2 NodeAddr=127.0.0.1 Port=17002
PartitionName=bench Nodes=ALL Default=YES
EOF
}

start_cluster() {
  hostname localhost
  ip link set lo up
  # The resolver gives no IPv4 answer to a host whose only address is 127.0.0.1.
  ip address add 127.0.0.2/8 dev lo
  chmod 755 .
  mkdir state spool-node1 spool-node2
  mungekey --keyfile munge.key
  start munged munged --foreground --socket "$work/munge.socket" --key-file munge.key --pid-file munged.pid --seed-file munged.seed
  await munged test -S munge.socket
  start slurmctld slurmctld -D
  for node in node1 node2; do
    start "$node" unshare --uts sh -c "hostname $node && exec slurmd -D -N $node"
  done
  await "two idle nodes" nodes_are_idle
}

trap stop_cluster EXIT
configure
start_cluster

jobs=$("$here/submit.sh" 2 results "$here/orchestrate.yaml" --preset fast --processes 8)
await "a complete set of processes on node1" node1_has_a_set
victim=$(squeue --noheader --nodelist=node1 --format=%K)
echo "Killing and requeueing shard $victim"
scontrol requeue "${jobs% *}_$victim"
await "the shards and the merge" queue_is_empty

cat results/merge.log
grep resuming "results/shard-$victim.log" || fail "shard $victim did not resume"
orchestrate validate results/report.json
jq --exit-status '
  (.partial | not) and .shards.held == [1, 2]
  and ([.machines[].hostname] | sort) == ["node1", "node2"]
  and [.results[] | .status == "ok" and [.processes[].set] == [range(8)]] == [range(4) | true]
' results/report.json >/dev/null || fail "the merged report is not that of a whole run on two nodes"
echo "The merged report holds both shards, from two nodes."
