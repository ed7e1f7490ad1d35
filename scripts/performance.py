#!/usr/bin/env python3
"""Prints the figures on speed in docs/architecture.md, from one run on this machine.

It times Ice Lich beside the last release that played one game at a time, runs
the benchmarks, times the command, and installs OpenSpiel in a virtual
environment under the target folder to time its game `pig` beside them.
"""

import argparse
import json
import math
import operator
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import time
import venv
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAMES = {"ice-lich": "Ice Lich", "tower-fall": "Tower Fall"}

ROUNDS = 8
# The slow benchmarks of the experts run in one round of four.
QUICK = "word|steady|threads|variant|script|paired|character|plain|idle"

RELEASE = "7b401fa"
RELEASE_ROUNDS = 5
VECTOR_LEVELS = ["avx512", "avx2", "sse4.2", "sse2"]


@dataclass(frozen=True)
class Case:
    """A case of benches/ice_lich.rs, and the game numbers that it is timed over."""

    name: str
    label: str
    numbers: int
    characters: int = 6


STEADY = Case("steady", "Six characters, `steady`", 100_000)
IDLE_RULES = Case("idle-rules", "Three own rules that never fire", 100_000)
CASES = [
    STEADY,
    Case("alone", "One character alone", 400_000, characters=1),
    Case("example-script", "The example script", 40_000),
    Case("steady-script", "`steady` as a script", 60_000),
    Case("rust", "A Rust strategy", 60_000),
    Case("expert", "`expert`", 200_000),
]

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
    moves = re.findall(r"^moves (\S+) (\S+)$", printed, re.MULTILINE)
    return whole, each, {game: float(count) for game, count in moves}


def ice_lich_bench(source: Path, target: Path) -> Path:
    """Builds benches/ice_lich.rs in a checkout, and returns the program."""
    build = ["cargo", "bench", "--locked", "--no-run", "--bench", "ice_lich", "--message-format", "json"]
    printed = output(*build, "--manifest-path", source / "Cargo.toml", "--target-dir", target)
    artifacts = [json.loads(line) for line in printed.splitlines()]
    return next(Path(it["executable"]) for it in artifacts if it.get("target", {}).get("name") == "ice_lich")


def release_checkout(target: Path) -> Path:
    """The release's source, with today's benchmark added."""
    source = target / f"release-{RELEASE}"
    if not source.exists():
        archive = source.with_suffix(".zip")
        output("git", "archive", "--output", archive, RELEASE)
        shutil.unpack_archive(archive, source)
        with (source / "Cargo.toml").open("a") as manifest:
            manifest.write('\n[[bench]]\nname = "ice_lich"\nharness = false\n')
    shutil.copy(ROOT / "benches" / "ice_lich.rs", source / "benches")
    return source


@dataclass(frozen=True)
class Run:
    program: Path
    case: Case
    vector_level: str = ""

    def cpu_seconds(self, numbers: int) -> float:
        environment = os.environ | {"TOWERLAB_VECTOR_LEVEL": self.vector_level}
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command: list[str | Path] = [self.program, self.case.name, str(numbers)]
        subprocess.run(command, cwd=ROOT, env=environment, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def nanoseconds_a_game(runs: list[Run]) -> list[float]:
    """Runs take turns, and each keeps its least CPU time. One game number alone gives the cost of starting."""
    starting, whole = [math.inf] * len(runs), [math.inf] * len(runs)
    for _ in range(RELEASE_ROUNDS):
        for nth, run in enumerate(runs):
            starting[nth] = min(starting[nth], run.cpu_seconds(1))
            whole[nth] = min(whole[nth], run.cpu_seconds(run.case.numbers))
    games = [run.case.numbers * run.case.characters for run in runs]
    return [(total - start) * 1e9 / count for total, start, count in zip(whole, starting, games)]


def has_vector_level(level: str) -> bool:
    """By the flags that Linux lists. AVX-512 is used only from Ice Lake and Zen 4 on."""
    flag = {"avx512": "avx512_vbmi2", "sse4.2": "sse4_2"}.get(level, level)
    cpu = Path("/proc/cpuinfo")
    return cpu.exists() and flag in cpu.read_text().split()


def against_release(release: Path, today: Path) -> None:
    """Prints each case's time in the release, and today's at each vector level."""
    levels = [level for level in VECTOR_LEVELS if has_vector_level(level)] or ["native"]
    rows = []
    for case in CASES:
        before, *now = nanoseconds_a_game([Run(release, case), *(Run(today, case, level) for level in levels)])
        rows.append([case.label, f"{before:,.0f}", *(f"{time:,.0f} ({time / before:.2f})" for time in now)])
    table(["Ice Lich, ns a game", f"Release {RELEASE}", *levels], rows)
    plain, with_rules = nanoseconds_a_game([Run(today, STEADY), Run(today, IDLE_RULES)])
    print(f"Three own rules that never fire take {with_rules / plain:.2f} times as long as none.\n")


def seconds(command: list[str | Path], runs: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def open_spiel(target: Path) -> float:
    """Moves a second in `pig`."""
    home = target / "open-spiel"
    python = home / "bin" / "python"
    if not home.exists():
        venv.create(home, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "open_spiel"], check=True, stdout=sys.stderr)
    return float(output(python, "-c", PIG))


def table(headers: list[str], rows: list[list[str]]) -> None:
    for row in [headers, ["---"] + ["---:"] * (len(headers) - 1), *rows]:
        print("|", " | ".join(row), "|")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ice-lich", action="store_true", help="only time Ice Lich beside the release")
    only_ice_lich = parser.parse_args().ice_lich
    target = Path(json.loads(output("cargo", "metadata", "--no-deps", "--format-version", "1"))["target_directory"])
    against_release(ice_lich_bench(release_checkout(target), target), ice_lich_bench(ROOT, target))
    if only_ice_lich:
        return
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
            "Preparing `expert` on one thread (if it learns, at `practice=0.1`), in s": f"{preparing / 1e9:.1f}",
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


if __name__ == "__main__":
    main()
