#!/usr/bin/env python3
"""Remakes reports/example and the README's findings, and prints what the report cost.

The example is the default report as Markdown with SVG charts, which a git host can show. With --quick, it only times
a quick report. It needs Linux or macOS.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "reports" / "example"
# The README tells of the first of these that hold, for each game.
TOPICS = ["Difficulty", "Elimination", "Class balance", "Character balance", "Turn order", "Tension", "Waiting"]
FINDINGS_FOR_A_GAME = 2


def run_report(towerlab: Path, folder: Path, flags: list[str]) -> None:
    started = time.monotonic()
    process = subprocess.Popen([towerlab, "report", *flags, "--out", folder], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit("The report failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    processor = usage.ru_utime + usage.ru_stime
    print(f"{time.monotonic() - started:.0f} s, with {processor:.0f} s of processor time and {megabytes:.0f} MB")


def finding(game: str, cells: list[str]) -> str | None:
    """A scorecard's row as a sentence, unless it has no verdict or depends on an unknown number."""
    topic, verdict, figures, sureness, casual = cells[:5]
    if sureness == "-" or "depends" in sureness:
        return None
    figures = figures.split(" (aim")[0]
    reading = "under every reading of the rules that was tried" if sureness == "holds up" else sureness
    sentence = f"{figures[0].upper()}{figures[1:]} (casual: {casual.split('(')[1]}"
    return f"**{game}. {topic}: {verdict}.** {sentence}. That is so {reading}."


def findings(report: str) -> list[str]:
    found: list[str] = []
    for brief in report[: report.index("Reproduce:")].split("\n## ")[1:]:
        rows = [line.strip("| ").split(" | ") for line in brief.splitlines() if line.startswith("|")]
        wanted = [row for topic in TOPICS for row in rows if row[0] == topic]
        game = brief.splitlines()[0]
        found += [f"**{game}.** {line[2:]}" for line in brief.splitlines() if "is used in" in line]
        sentences = [finding(game, row) for row in wanted]
        found += [sentence for sentence in sentences if sentence][:FINDINGS_FOR_A_GAME]
    return [textwrap.fill(text, 120, initial_indent="- ", subsequent_indent="  ") for text in found]


def keep(folder: Path) -> None:
    report = (folder / "report.md").read_text(encoding="utf-8")
    shutil.rmtree(EXAMPLE, ignore_errors=True)
    EXAMPLE.mkdir(parents=True)
    (EXAMPLE / "README.md").write_text(report, encoding="utf-8")
    for name in re.findall(r"\]\((\S+\.svg)\)", report):
        shutil.copyfile(folder / name, EXAMPLE / name)
    readme = ROOT / "README.md"
    before, rest = readme.read_text(encoding="utf-8").split("<!-- findings -->\n")
    lines = [f"{before}<!-- findings -->", *findings(report), rest[rest.index("<!-- end -->") :]]
    readme.write_text("\n".join(lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--towerlab", type=Path, metavar="BINARY", help="default: build target/release/towerlab")
    parser.add_argument("--out", type=Path, metavar="DIR", help="also keep the whole report here")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    if options.towerlab is None:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.out or Path(scratch)
        run_report(options.towerlab or ROOT / "target" / "release" / "towerlab", folder, ["--quick"] * options.quick)
        if not options.quick:
            keep(folder)


if __name__ == "__main__":
    main()
