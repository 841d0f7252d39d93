"""Compares the cost of a launch in `orchestrate exec` and in `hyperfine -N`.

Usage: python3 bench/launch/compare.py PATH_TO_ORCHESTRATE [ROUNDS]

Both tools time `true`, alone and against a second copy of itself, and take turns
at going first. Wall time is that of the whole tool, start and report included.
"""

import csv
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LAUNCHES = 1000
PROCESSES = 2


def measure(command: list[str], table: Path, column: str, to_us: float) -> tuple[float, float]:
    """Returns the reported time and the wall time of one launch, in microseconds."""
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    wall_us = (time.perf_counter() - began) * 1e6
    with table.open(encoding="utf-8-sig") as file:
        reported = [float(row[column]) * to_us for row in csv.DictReader(file)]
    return statistics.mean(reported), wall_us / LAUNCHES


def compare(orchestrate: str, rounds: int, copies: int, folder: Path) -> None:
    """Prints the medians over the rounds."""
    table, commands, runs = folder / "times.csv", ["true"] * copies, LAUNCHES // copies
    ours = [orchestrate, "exec", "--no-lock", "--warmup", "0", "--processes", str(PROCESSES)]
    ours += ["--samples", str(runs // PROCESSES), "--output", str(folder / "report.json"), "--csv", str(table)]
    theirs = ["hyperfine", "-N", "--runs", str(runs), "--export-csv", str(table)]
    tools = [("ours", ours, "time_ns", 1e-3), ("theirs", theirs, "mean", 1e6)]
    results: dict[str, list[tuple[float, float]]] = {"ours": [], "theirs": []}
    for _ in range(rounds):
        for name, command, column, to_us in tools:
            results[name].append(measure(command + commands, table, column, to_us))
        tools.reverse()
    for index, figure in enumerate(["reported", "wall"]):
        our_us, their_us = ([row[index] for row in rows] for rows in results.values())
        ratios = [a / b for a, b in zip(our_us, their_us)]
        print(
            f"{copies} command(s), {figure:8}  orchestrate {statistics.median(our_us):4.0f} µs"
            f"  hyperfine {statistics.median(their_us):4.0f} µs"
            f"  ratio {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        )


def main() -> None:
    """Runs both comparisons."""
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 9
    with tempfile.TemporaryDirectory() as folder:
        for copies in (1, 2):
            compare(sys.argv[1], rounds, copies, Path(folder))


if __name__ == "__main__":
    main()
