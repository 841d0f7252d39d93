#!/usr/bin/env bash
#SBATCH --job-name=orchestrate-shard
#SBATCH --nodes=1
#SBATCH --exclusive
#SBATCH --requeue
#SBATCH --open-mode=append
#
# One task of the array: shard.sbatch SHARDS FOLDER [arguments of orchestrate run...]
set -euo pipefail

shards=$1 folder=$2 shard=$SLURM_ARRAY_TASK_ID
shift 2

# Samples from two machines never share a result, so each node has a journal of
# its own: a requeued task resumes on the same node and starts afresh on another.
attempt=$folder/$SLURMD_NODENAME/shard-$shard.json
mkdir -p "$(dirname "$attempt")"

status=0
orchestrate run --shard "$shard/$shards" --resume --output "$attempt" "$@" || status=$?

# A journal is left only by an unfinished run. A failed benchmark is still a result.
if [[ -e $attempt && ! -e $attempt.journal && $status -le 1 ]]; then
  mv "$attempt" "$folder/shard-$shard.json"
fi
exit "$status"
