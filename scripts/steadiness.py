#!/usr/bin/env python3
"""Checks that tables of experts give steady figures, and that a change which does nothing shows nothing.

It prints the figures in docs/players.md. With `--weights`, it also plays by a second making of the stored weights:

    cargo run --release --no-default-features --example make_weights 2 target/weights-2.bin
    scripts/steadiness.py --weights target/weights-2.bin
"""

import argparse
import csv
import itertools
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHIPPED_WEIGHTS = ROOT / "src" / "games" / "tower_fall" / "expert" / "weights.bin"

RULES = ["tower-fall", *(f"rules/tower-fall/{name}.toml" for name in ("long-fall", "dice-go-home", "helping-hand"))]
FIGURES = [("win_rate", "all"), ("anyone_out", "party")]

HEADLINES = {"tower-fall": ("survival_rate", "party"), "ice-lich": ("win_rate", "all")}
IDLE_CHANGES = {
    "tower-fall": [
        "collapse.base=0.0040001",
        "strategy.practice=0.01",
        "rules.idle.when=floor-start; rules.idle.if=floor > 50; rules.idle.do=revive 1",
    ],
    "ice-lich": [
        "seconds.card=16",
        "rules.idle.when=card; rules.idle.if=floor > 50; rules.idle.do=luck +1",
        "counters.mood=0; rules.idle.when=floor-start; rules.idle.optional=yes; rules.idle.do=mood +1",
    ],
}


@dataclass(frozen=True)
class Figure:
    """In points."""

    value: float
    low: float
    high: float


def rows(towerlab: Path, *arguments: str) -> list[dict[str, str]]:
    command = [str(towerlab), *arguments, "--format", "csv"]
    printed = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    return list(csv.DictReader(printed.splitlines()))


def figures(found: list[dict[str, str]], key: tuple[str, str], columns: list[str]) -> list[Figure]:
    wanted = [row for row in found if (row["metric"], row["subject"]) == key and row[columns[0]]]
    return [Figure(*(100 * float(row[column]) for column in columns)) for row in wanted]


def with_weights(towerlab: Path, weights: Path, folder: Path) -> Path:
    """A copy of the program that holds other weights. Every making has the same size."""
    program, shipped, other = towerlab.read_bytes(), SHIPPED_WEIGHTS.read_bytes(), weights.read_bytes()
    if shipped not in program or len(other) != len(shipped):
        raise SystemExit(f"{towerlab} must be built from this checkout, and {weights} made by make_weights.")
    copy = Path(shutil.copy(towerlab, folder))
    copy.write_bytes(program.replace(shipped, other))
    return copy


def steadiness(programs: list[Path], seeds: int, flags: list[str]) -> None:
    print("| Rules | Figure | Lowest | Highest | Mean margin | Inside |\n| --- | --- | ---: | ---: | ---: | ---: |")
    all_checks: list[bool] = []
    for rules in RULES:
        # The seeds go to the makings in turn, and every run has a seed of its own.
        runs = [
            rows(program, "simulate", rules, "--seed", str(seed), *flags)
            for seed, program in zip(range(1, seeds + 1), itertools.cycle(programs))
        ]
        for key in FIGURES:
            found = [figures(run, key, ["value", "low", "high"])[0] for run in runs]
            checks = [own.low <= other.value <= own.high for own, other in itertools.permutations(found, 2)]
            all_checks += checks
            values, margin = [it.value for it in found], sum(it.high - it.low for it in found) / 2 / len(found)
            ends, inside = f"{min(values):.1f} | {max(values):.1f}", f"{sum(checks)} of {len(checks)}"
            print(f"| `{Path(rules).stem}` | `{key[0]}` | {ends} | ±{margin:.1f} | {inside} |", flush=True)
    print(f"\n{sum(all_checks)} of {len(all_checks)} figures fall inside another run's interval.\n")


def idle_changes(towerlab: Path, seeds: int, flags: list[str]) -> None:
    for game, changes in IDLE_CHANGES.items():
        found: list[Figure] = []
        for seed in range(1, seeds + 1):
            variants = [word for change in changes for word in ("--with", change)]
            # The variant that sets `practice` would shorten it for all.
            run = rows(
                towerlab, "compare", game, *variants, "--set", "strategy.practice=1", "--seed", str(seed), *flags
            )
            found += figures(run, HEADLINES[game], ["diff", "diff_low", "diff_high"])
        apart, largest = sum(it.low > 0 or it.high < 0 for it in found), max(abs(it.value) for it in found)
        print(
            f"{game}: {apart} of {len(found)} idle changes leave out 0. The largest is {largest:.2f} points.",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--towerlab", type=Path, default=ROOT / "target" / "release" / "towerlab", metavar="BINARY")
    parser.add_argument("--weights", type=Path, help="a second making of the stored weights")
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("--idle-seeds", type=int, default=10)
    parser.add_argument("flags", nargs="*", help="after `--`: flags for every command")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        others = [with_weights(options.towerlab, options.weights, Path(folder))] if options.weights else []
        if options.seeds:
            steadiness([options.towerlab, *others], options.seeds, options.flags)
    if options.idle_seeds:
        idle_changes(options.towerlab, options.idle_seeds, options.flags)


if __name__ == "__main__":
    main()
