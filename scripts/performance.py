#!/usr/bin/env python3
"""Prints the figures on speed in docs/architecture.md, from one run on this machine.

It times the experts beside the last release, times Ice Lich at each vector level, runs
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

RELEASE = "3e526f9"
LEVEL_ROUNDS = 5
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

EXPERT_COMMANDS = {
    "`compare tower-fall --with floors=12`": ["compare", "tower-fall", "--with", "floors=12"],
    "The same with an own rule": ["compare", "tower-fall", "rules/tower-fall/helping-hand.toml"],
    "`value tower-fall`": ["value", "tower-fall"],
    "`compare ice-lich --with lich_health=8`": ["compare", "ice-lich", "--with", "lich_health=8"],
}
EXPERT_GAMES = 60_000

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


def benchmarks(target: Path) -> tuple[dict[str, float], dict[str, float]]:
    """The fewest nanoseconds for one game, by name; and moves in a game.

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
    return each, {game: float(count) for game, count in moves}


def ice_lich_bench() -> Path:
    """Builds benches/ice_lich.rs, and returns the program."""
    printed = output("cargo", "bench", "--locked", "--no-run", "--bench", "ice_lich", "--message-format", "json")
    artifacts = [json.loads(line) for line in printed.splitlines()]
    return next(Path(it["executable"]) for it in artifacts if it.get("target", {}).get("name") == "ice_lich")


def build_release(target: Path) -> Path:
    """Builds the last release's command, and returns a copy of it."""
    source, program = target / f"release-{RELEASE}", target / f"towerlab-{RELEASE}"
    if not program.exists():
        archive = source.with_suffix(".zip")
        output("git", "archive", "--output", archive, RELEASE)
        shutil.unpack_archive(archive, source)
        output("cargo", "build", "--release", "--manifest-path", source / "Cargo.toml", "--target-dir", target)
        shutil.copy(target / "release" / "towerlab", program)
    return program


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost(towerlab: Path, arguments: list[str]) -> Cost:
    start = time.perf_counter()
    command = [str(towerlab), *arguments, "--strategy", "expert"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"This failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def experts_beside(release: Path, today: Path) -> None:
    """Prints what each command takes with no -n, and what one game takes once the experts are ready."""

    def microseconds_a_game(program: Path) -> float:
        simulate = ["simulate", "tower-fall", "--threads", "1", "--set", "strategy.practice=0.1", "-n"]
        few, many = (cost(program, [*simulate, str(games)]).cpu_seconds for games in (1, EXPERT_GAMES))
        return 1e6 * (many - few) / EXPERT_GAMES

    before, now = microseconds_a_game(release), microseconds_a_game(today)
    rows = [["A game of four experts, in µs", f"{before:.0f}", f"{now:.0f}", f"{now / before:.2f}", ""]]
    for label, arguments in EXPERT_COMMANDS.items():
        old, new = cost(release, arguments), cost(today, arguments)
        times = [f"{it.seconds:.1f} ({it.cpu_seconds:.1f})" for it in (old, new)]
        rows.append([f"{label}, in s", *times, f"{new.seconds / old.seconds:.2f}", f"{new.megabytes:.0f}"])
    table(["`expert`, with processor time in brackets", f"Release {RELEASE}", "Now", "Ratio", "Memory, in MB"], rows)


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
    for _ in range(LEVEL_ROUNDS):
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


def vector_levels(today: Path) -> None:
    """Prints each case's time at each vector level."""
    levels = [level for level in VECTOR_LEVELS if has_vector_level(level)] or ["native"]
    rows = []
    for case in CASES:
        times = nanoseconds_a_game([Run(today, case, level) for level in levels])
        rows.append([case.label, *(f"{time:,.0f}" for time in times)])
    table(["Ice Lich, ns a game", *levels], rows)
    plain, with_rules = nanoseconds_a_game([Run(today, STEADY), Run(today, IDLE_RULES)])
    print(f"Three own rules that never fire take {with_rules / plain:.2f} times as long as none.\n")


def seconds(command: list[str], runs: int) -> float:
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
    parser.add_argument("--experts", action="store_true", help="only time the experts beside the release")
    parser.add_argument("--release", type=Path, metavar="BINARY", help="the release, if it is built already")
    parser.add_argument("--towerlab", type=Path, metavar="BINARY", help="today's command, likewise")
    options = parser.parse_args()
    target = Path(json.loads(output("cargo", "metadata", "--no-deps", "--format-version", "1"))["target_directory"])
    release, towerlab = options.release or build_release(target), options.towerlab or target / "release" / "towerlab"
    if not options.towerlab:
        output("cargo", "build", "--release", "--locked")
    experts_beside(release, towerlab)
    if options.experts:
        return
    vector_levels(ice_lich_bench())
    each, moves = benchmarks(target)
    pig, word = open_spiel(target), each["word"]

    def column(game: str) -> dict[str, str]:
        def time_of(name: str) -> float:
            return each[f"{game} {name}"]

        def times_steady(name: str) -> str:
            return f"{time_of(name) / steady:.1f}" if f"{game} {name}" in each else "-"

        steady, start = time_of("steady"), [str(towerlab), "simulate", game, "--strategy", "steady", "-n", "1000"]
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
            "`expert` over `steady`": times_steady("expert"),
            "`casual` over `steady`": times_steady("casual"),
            "`simulate -n 1000`, in ms": f"{1000 * seconds(start, 21):.0f}",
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
