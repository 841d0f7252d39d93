#!/bin/sh
# Writes input/N.txt, which has N lines.
set -eu
mkdir -p input
awk -v n="$1" 'BEGIN { for (i = 0; i < n; i++) print i * i % 1009 }' >"input/$1.$$"
# Several builds may run at once, so the file appears whole or not at all.
mv "input/$1.$$" "input/$1.txt"
