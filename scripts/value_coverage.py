#!/usr/bin/env python3
"""Checks that an expert's ability values from fresh seeds fall inside each other's intervals 19 times in 20.

Each seed is a whole `towerlab value tower-fall --strategy expert`, with experts of its own. Flags after `--` go to it.
"""

import argparse
import csv
import itertools
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

DEFAULT_BINARY = Path(__file__).resolve().parent.parent / "target" / "release" / "towerlab"


@dataclass(frozen=True)
class Value:
    value: float
    low: float
    high: float


def values(towerlab: Path, seed: int, flags: list[str]) -> dict[str, Value]:
    """What each ability is worth to its own user, in points."""
    command = [str(towerlab), "value", "tower-fall", "--strategy", "expert", "--seed", str(seed), "--format", "csv"]
    printed = subprocess.run([*command, *flags], check=True, capture_output=True, text=True).stdout
    found = {}
    for row in csv.DictReader(printed.splitlines()):
        if row["metric"] == "value_to_player":
            found[row["subject"]] = Value(*(100 * float(row[column]) for column in ("value", "low", "high")))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--towerlab", type=Path, default=DEFAULT_BINARY, metavar="BINARY")
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("flags", nargs="*")
    options = parser.parse_args()
    runs = [values(options.towerlab, seed, options.flags) for seed in range(1, options.seeds + 1)]

    print("| Ability | Lowest | Highest | Mean margin | Inside |\n| --- | ---: | ---: | ---: | ---: |")
    all_checks: list[bool] = []
    for ability in runs[0]:
        found = [run[ability] for run in runs]
        checks = [own.low <= fresh.value <= own.high for own, fresh in itertools.permutations(found, 2)]
        all_checks += checks
        points = [it.value for it in found]
        margin = statistics.mean((it.high - it.low) / 2 for it in found)
        share = statistics.mean(checks)
        print(f"| {ability} | {min(points):+.1f} | {max(points):+.1f} | ±{margin:.1f} | {share:.0%} |")
    print(f"\n{sum(all_checks)} of {len(all_checks)} values fall inside another seed's interval.")


if __name__ == "__main__":
    main()
