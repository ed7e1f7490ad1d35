#!/usr/bin/env python3
"""Prints the tables of docs/performance.md, from one run on this machine.

It runs the benchmarks, times the command, and installs OpenSpiel in a virtual
environment under the target folder to time its game `pig` beside them.
"""

import json
import math
import operator
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAMES = {"ice-lich": "Ice Lich", "tower-fall": "Tower Fall"}

ROUNDS = 8
# The slow benchmarks of the experts run in one round of four.
QUICK = "word|steady|threads|variant|script|paired|character|plain|idle"

# OpenSpiel's own random bots play whole games inside its C++ core.
PIG = """
import time, pyspiel
game = pyspiel.load_game("pig")
bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
rates = []
for batch in range(20):
    states = [game.new_initial_state() for _ in range(4000)]
    start = time.perf_counter()
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    took = time.perf_counter() - start
    rates.append(sum(len(state.history()) for state in states) / took)
print(max(rates))
"""


def output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def benchmarks(target: Path) -> tuple[dict[str, float], dict[str, float], dict[str, float]]:
    """The fewest nanoseconds for an iteration and for one of its games, by name; and moves in a game.

    Other work on a shared machine only ever slows a sample, so each figure is the fastest of many rounds.
    """
    results = target / "criterion" / "games"
    shutil.rmtree(results, ignore_errors=True)
    whole: dict[str, float] = {}
    each: dict[str, float] = {}
    for number in range(ROUNDS):
        printed = output("cargo", "bench", "--locked", "--bench", "games", "--", QUICK if number % 4 else ".")
        for folder in results.glob("*/new"):
            about, sample = (json.loads((folder / f"{it}.json").read_text()) for it in ("benchmark", "sample"))
            name = about["function_id"]
            whole[name] = min(whole.get(name, math.inf), *map(operator.truediv, sample["times"], sample["iters"]))
            each[name] = whole[name] / about["throughput"]["Elements"]
    return (
        whole,
        each,
        {game: float(moves) for game, moves in re.findall(r"^moves (\S+) (\S+)$", printed, re.MULTILINE)},
    )


def seconds(command: list[str | Path], runs: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def open_spiel(target: Path) -> float:
    """Moves a second in `pig`."""
    home = target / "open-spiel"
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not home.exists():
        venv.create(home, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "open_spiel"], check=True, stdout=sys.stderr)
    return float(output(python, "-c", PIG))


def table(headers: list[str], rows: list[list[str]]) -> None:
    for row in [headers, ["---"] + ["---:"] * (len(headers) - 1), *rows]:
        print("|", " | ".join(row), "|")
    print()


def main() -> None:
    target = Path(json.loads(output("cargo", "metadata", "--no-deps", "--format-version", "1"))["target_directory"])
    output("cargo", "build", "--release", "--locked")
    whole, each, moves = benchmarks(target)
    pig, word, towerlab = open_spiel(target), each["word"], target / "release" / "towerlab"

    def column(game: str) -> dict[str, str]:
        def time_of(name: str) -> float:
            return each[f"{game} {name}"]

        def times_steady(name: str) -> str:
            return f"{time_of(name) / steady:.1f}" if f"{game} {name}" in each else "-"

        steady, preparing = time_of("steady"), whole[f"{game} expert preparing"]
        expert = time_of("expert") * (1 - preparing / whole[f"{game} expert"])
        alone = each.get(f"{game} one character")
        return {
            "One game, in ns": f"{steady:,.0f}",
            "One game, in words": f"{steady / word:,.0f}",
            "The same with one character alone": f"{alone / word:,.0f}" if alone else "-",
            "The same in plain Rust": f"{time_of('plain') / word:,.0f}",
            "Two threads over one": f"{steady / time_of('two threads'):.2f}",
            "A paired run over its two sides": f"{time_of('paired') / (steady + time_of('variant')):.2f}",
            "The example script over `steady`": times_steady("example script"),
            "`steady` as a script over `steady`": times_steady("steady as a script"),
            "Three own rules that never fire, over none": times_steady("idle rules"),
            "`expert` over `steady`": f"{expert / steady:.1f}",
            "Preparing `expert` on one thread, in s": f"{preparing / 1e9:.1f}",
            "`simulate -n 1000`, in ms": f"{1000 * seconds([towerlab, 'simulate', game, '-n', '1000'], 21):.0f}",
        }

    columns = [column(game) for game in GAMES]
    print(f"One word took {word:.2f} ns.\n")
    table(["", *GAMES.values()], [[label, *(it[label] for it in columns)] for label in columns[0]])
    rates = [
        [f"{who}, {title}", f"{moves[game] / each[f'{game} {name}'] * 1000:.0f}"]
        for game, title in GAMES.items()
        for who, name in [("towerlab", "steady"), ("Plain Rust", "plain")]
    ]
    table(
        ["On one thread", "Million moves a second"], [*rates, ["OpenSpiel, `pig` (another game)", f"{pig / 1e6:.1f}"]]
    )
    with tempfile.TemporaryDirectory() as folder:
        print(f"`report` took {seconds([towerlab, 'report', '--out', folder], 3):.0f} s on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
