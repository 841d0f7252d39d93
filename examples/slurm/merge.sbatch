#!/usr/bin/env bash
#SBATCH --job-name=orchestrate-merge
#SBATCH --ntasks=1
#
# Joins the shards of an array: merge.sbatch FOLDER
set -euo pipefail

orchestrate merge "$1"/shard-*.json --output "$1/report.json"
orchestrate validate "$1/report.json"
