#!/usr/bin/env python3
"""Records what a release answers, for tests/cli/release.rs to hold later versions to.

Usage: pin_release.py TOWERLAB tests/samples/stored/release-COMMIT.json

It runs every command with every flag, and sets every key. Give each release a new file.
"""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

STORED = Path(__file__).resolve().parent.parent / "tests" / "samples" / "stored"
ROW_NAME = ["game", "strategy", "variant", "metric", "subject", "detail", "step"]
# A command's figures are thinned to about this many, besides one for each metric and variant.
KEPT_FIGURES = 25
SIZES = [4, 6, 8, 10, 12, 20]
CLASSES = ["rogue", "barbarian", "cleric", "paladin", "berserker", "wizard", "bard"]

# Each key, with a value other than its default.
TOWER_FALL = [
    *"players=3 dice=2d4,2d6,2d20 difficulties=[4,1] floors=6 classes=bard,rogue first_narrator=random".split(),
    *"challenges=actors towers_persist=false steal_last_die=false fallen_narrate=false lost_dice=random".split(),
    *"ability_uses=3 ability_limit=per-class abilities.cleric.revives=4 abilities.paladin.saves=3".split(),
    *"abilities.berserker.loss=3 abilities.bard.max_difficulty=1 collapse.base=0.02 collapse.lift=9".split(),
    *[f"abilities.{name}.enabled=false" for name in CLASSES],
    *[f"dice=6d{sides}; collapse.{factor}.d{sides}=3" for factor in ["placing", "beneath"] for sides in SIZES],
    *"collapse.clumsiness=[9,1,1,1] strategy=bold strategy=loyal strategy=random strategy.seat-2=bold".split(),
    *[f"strategy.{option}" for option in "character=bard,cleric challenge=hardest stack=shakiest".split()],
    *[f"strategy.{option}" for option in "steal=richest abilities=false ability_risk=0.9 protect=anyone".split()],
    "strategy.expert=false",
]
ICE_LICH = [
    *"floors=3 rooms_per_floor=2 target=10 meter_cap=9 carry_limit=0 lich_health=9".split(),
    *"expansions=doom,stairs,ancient-dead strategy=novice strategy=timid strategy.script=thrifty.rhai".split(),
    "expansions=stairs; stairs=shuffled-in",
    "add_cards=frost.csv; expansions=frost",
    "cards_file=cards.csv; floors=2; rooms_per_floor=2",
    *[f"cards.golem.{cell}" for cell in "name=Giant set=doom deck=room copies=9 roll=int target=12".split()],
    *[f"cards.golem.{cell}" for cell in ["optional=yes", "effect=luck +2", "penalty=health -5"]],
    *[f"characters.mira.{cell}" for cell in "name=M set=core str=5 dex=5 int=5 health=1 sanity=1 luck=0".split()],
    *[f"strategy.{option}" for option in "reroll=false keep_luck=0 margin=5 shortcuts=false expert=false".split()],
]


def each_with(settings: list[str]) -> str:
    return " ".join(f"--with {shlex.quote(setting)}" for setting in settings)


# Commands whose figures must stay within their standard errors.
WITH_FIGURES = [
    "simulate tower-fall -n 4000 --seed 2 --threads 2 --out page",
    "simulate ice-lich --games 3000 --set expansions=doom --strategy timid --out page",
    "simulate house-rules.toml --precision 1% --character ada",
    "simulate tower-fall --strategy seats.toml -n 3000",
    f"compare tower-fall -n 3000 {each_with(TOWER_FALL)}",
    f"compare ice-lich --character mira -n 3000 {each_with(ICE_LICH)}",
    "compare base.toml tuned.toml --set characters_file=characters.csv --matters 5% -n 3000 --out page",
    "sweep house-rules.toml --vary lich_health=3..5 -n 3000 --out page",
    "sweep tower-fall --vary players=3,4 --vary floors=4..8:4 -n 2000 --out page",
    "value tower-fall --only paladin --only bard --with abilities.paladin.saves=2 -n 2000 --out page",
    "value house-rules.toml -n 3000 --out page",
    "solve ice-lich --character khati --set lich_health=4 --out page",
    "calibrate stacking-log.csv --save base.toml --force --out page",
]
# Commands whose figures follow from a search, from drawn versions or from an expert, or that have none.
WITHOUT_FIGURES = [
    "report house-rules.toml --strategy novice -n 100 --out page",
    "report tower-fall --set players=3 --set floors=2 -n 100 --out page",
    "sensitivity house-rules.toml --with floors=1 -n 50 --out page",
    "tune house-rules.toml --goal win_rate:all=60%..100% --vary lich_health=1..7 --save base.toml --force --out page",
    "replay tower-fall --game 7 --seed 3 --threads 1",
    "replay ice-lich --character khati --find win",
    "rules tower-fall",
    "rules house-rules.toml --character ada",
]


def thinned(rows: list[dict[str, Any]]) -> list[list[Any]]:
    """Rows that rest on few games are left out, since another draw of games may not have them."""
    rows = [row for row in rows if row["value"] and (row["games"] is None or row["high"] - row["low"] < 0.2)]
    stride = max(1, len(rows) // KEPT_FIGURES)
    kept: list[list[Any]] = []
    seen: set[str] = set()
    for at, row in enumerate(rows):
        if at % stride == 0 or not {row["metric"], row["variant"]} <= seen:
            seen |= {row["metric"], row["variant"]}
            kept.append([row[field] for field in ROW_NAME] + [round(row[it], 6) for it in ["value", "low", "high"]])
    return kept


def record(towerlab: Path, line: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(STORED, Path(scratch, "stored"))
        words = [str(towerlab), *shlex.split(line), "--format", "json"]
        answer = json.loads(subprocess.run(words, cwd=folder, check=True, capture_output=True).stdout)
        files = sorted(path.name for path in folder.glob("page/[!.]*"))
    listing = next(name for name in ["results", "keys", "moves"] if name in answer)
    rows = answer[listing]
    return {
        "command": line,
        "fields": list(answer),
        "listing": listing,
        "columns": list(rows[0]),
        "files": files,
        "metrics": sorted({row["metric"] for row in rows if "metric" in row}),
        "keys": {row["key"]: row["value"] for row in rows if listing == "keys"},
        "figures": thinned(rows) if line in WITH_FIGURES else [],
    }


def main() -> None:
    towerlab, output = (Path(argument).resolve() for argument in sys.argv[1:])
    lines = [json.dumps(record(towerlab, line), separators=(",", ":")) for line in WITH_FIGURES + WITHOUT_FIGURES]
    with output.open("x", encoding="utf-8") as file:
        file.write("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
