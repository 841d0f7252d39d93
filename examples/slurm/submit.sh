#!/usr/bin/env bash
# Runs a suite as a Slurm job array, one shard per exclusive node, then merges the
# shards into FOLDER/report.json. The nodes must see the current folder and FOLDER.
#
#   submit.sh SHARDS FOLDER [SUITE and flags of orchestrate run...]
#
# Choose partition, account and time limit with SBATCH_PARTITION, SBATCH_ACCOUNT
# and SBATCH_TIMELIMIT. Prints the ids of the array and of the merge job.
set -euo pipefail

if (($# < 2)); then
  echo "usage: $0 SHARDS FOLDER [SUITE and flags of orchestrate run...]" >&2
  exit 1
fi
here=$(dirname "$0") shards=$1 folder=$2
shift 2

# The folder must be new, so that no shard of an earlier run can fill a gap in this one.
mkdir "$folder"
array=$(sbatch --parsable --array="1-$shards" --output="$folder/shard-%a.log" "$here/shard.sbatch" "$shards" "$folder" "$@")
array=${array%%;*}
# After any outcome, since merge then says which shards are missing.
merge=$(sbatch --parsable --dependency="afterany:$array" --output="$folder/merge.log" "$here/merge.sbatch" "$folder")
echo "$array ${merge%%;*}"
