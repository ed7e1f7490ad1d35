#!/usr/bin/env python3
"""Checks that pandas, pyarrow and DuckDB can filter and sort the data files, and times --each-game.

It needs all three: pip install pandas pyarrow duckdb. Then: scripts/check_data.py target/release/towerlab
"""

import argparse
import csv
import importlib
import math
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# Imported by name, so that the script can be type-checked where they are not installed.
duckdb = importlib.import_module("duckdb")
pandas = importlib.import_module("pandas")
parquet = importlib.import_module("pyarrow.parquet")


@dataclass(frozen=True)
class Query:
    """The rows whose `column` is `wanted`, sorted by the columns in `order`."""

    column: str
    wanted: str | bool
    order: tuple[str, ...]


@dataclass(frozen=True)
class Game:
    name: str
    rows_per_game: int
    query: Query
    # A column of yes or no, and the row of results that is its mean.
    success: str
    metric: str
    subject: str


GAMES = [
    Game("ice-lich", 6, Query("result", "mad", ("killed_by", "character", "game")), "won", "win_rate", "all"),
    Game("tower-fall", 1, Query("won_bard", True, ("collapses", "game")), "escaped", "escape_rate", "party"),
]
RESULTS_QUERY = Query("metric", "win_rate", ("subject",))


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise SystemExit(otherwise)


def check_query(path: Path, query: Query) -> None:
    """Each reader's answer from the Parquet file must be plain Python's from the CSV file beside it."""
    with path.with_suffix(".csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row[query.column] == str(query.wanted).lower()]
    expected = sorted([int(row[name]) if row[name].isdigit() else row[name] for name in query.order] for row in rows)
    require(len(expected) > 1, f"{path.name} has too few rows for {query}.")

    filters, order = [(query.column, "==", query.wanted)], list(query.order)
    table = parquet.read_table(path, filters=filters).sort_by([(name, "ascending") for name in order])
    require("view" not in str(table.schema), f"{path.name} has a view type:\n{table.schema}")
    sql = f"select {', '.join(order)} from read_parquet(?) where {query.column} = ? order by all"
    answers = {
        "pyarrow": [list(row.values()) for row in table.select(order).to_pylist()],
        "pandas": pandas.read_parquet(path, filters=filters).sort_values(order)[order].values.tolist(),
        "DuckDB": [list(row) for row in duckdb.execute(sql, [str(path), query.wanted]).fetchall()],
    }
    for reader, answer in answers.items():
        require(answer == expected, f"{reader} gets other rows from {path.name} than the CSV file has.")
    print(f"{path.name}: {', '.join(answers)} agree on {len(expected):,} filtered and sorted rows.")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def simulate(towerlab: Path, game: Game, rows: int, *flags: str | Path) -> Cost:
    games = math.ceil(rows / game.rows_per_game)
    start = time.perf_counter()
    command = [towerlab, "simulate", game.name, "--strategy", "steady", "-n", str(games), *flags]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        # Linux starts a child's peak at its parent's size, so the child's own is read while it runs.
        peak = 0
        while process.poll() is None:
            peak = max(peak, peak_kilobytes(process.pid))
            time.sleep(0.02)
    require(process.returncode == 0, f"towerlab simulate {game.name} failed.")
    return Cost(time.perf_counter() - start, peak / 1024)


def peak_kilobytes(process: int) -> int:
    try:
        status = Path(f"/proc/{process}/status").read_text()
    except OSError:
        return 0
    return sum(int(line.split()[1]) for line in status.splitlines() if line.startswith("VmHWM:"))


def check_game(towerlab: Path, game: Game, rows: int, folder: Path) -> None:
    games, out = folder / f"{game.name}.parquet", folder / game.name
    simulate(towerlab, game, rows, "--each-game", games, "--out", out)
    simulate(towerlab, game, rows, "--each-game", games.with_suffix(".csv"))
    check_query(out / "results.parquet", RESULTS_QUERY)
    check_query(games, game.query)
    as_csv = games.with_suffix(".csv")
    differing = duckdb.execute("from read_parquet(?) except all from read_csv(?)", [str(games), str(as_csv)])
    require(differing.fetchone() is None, f"{games.name} and {as_csv.name} differ.")
    results = pandas.read_parquet(out / "results.parquet").query("metric == @game.metric and subject == @game.subject")
    mean = pandas.read_parquet(games)[game.success].mean()
    require(math.isclose(mean, results["value"].item()), f"The rows of {games.name} do not add up to the summary.")


def time_game(towerlab: Path, game: Game, rows: int, folder: Path) -> None:
    cost = simulate(towerlab, game, rows)
    print(f"| {game.name} | none | {rows:,} | {cost.seconds:.1f} s | {cost.megabytes:.0f} MB | |")
    for suffix in ("parquet", "csv"):
        # A tenth of the rows should take as much memory.
        for count in (rows // 10, rows):
            path = folder / f"timed.{suffix}"
            cost = simulate(towerlab, game, count, "--each-game", path)
            written = duckdb.execute(f"select count(*) from read_{suffix}(?)", [str(path)]).fetchone()[0]
            require(0 <= written - count < game.rows_per_game, f"{path.name} has {written:,} rows, not {count:,}.")
            figures = f"{cost.seconds:.1f} s | {cost.megabytes:.0f} MB | {path.stat().st_size / 2**20:.0f} MB"
            print(f"| {game.name} | {suffix} | {count:,} | {figures} |")
            path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("towerlab", type=Path, help="the command, from a release build")
    parser.add_argument("--checked", type=int, default=300_000, help="rows to filter and sort")
    parser.add_argument("--timed", type=int, default=10_000_000, help="rows to time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for game in GAMES:
            check_game(arguments.towerlab.resolve(), game, arguments.checked, Path(temporary))
        print("\n| Game | File | Rows | Time | Peak memory | Size |\n| --- | --- | --: | --: | --: | --: |")
        for game in GAMES:
            time_game(arguments.towerlab.resolve(), game, arguments.timed, Path(temporary))


if __name__ == "__main__":
    main()
