#!/usr/bin/env python3
"""Checks that towerlab works once installed, with no file of the checkout.

It installs the last commit three ways (from a path, from a git URL and from the
output of `cargo package`), and has each copy write a report in an empty folder.
"""

import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str | Path, cwd: Path) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def check(name: str, root: Path) -> None:
    empty = root / "empty"
    empty.mkdir()
    said = run(root / "bin" / "towerlab", "report", "--quick", cwd=empty)
    written = {path.name for path in (empty / "reports" / "latest").iterdir()}
    missing = {"index.html", "results.csv", "results.parquet", "ice-lich-deadliest-cards.png"} - written
    if missing or "The worst problem" not in said:
        raise SystemExit(f"Installed from {name}, the report lacks {sorted(missing) or 'its findings'}.")
    print(f"Installed from {name}: the report has {len(written)} files.")


def main() -> None:
    # One target folder serves all three, so the dependencies are built once.
    target = json.loads(run("cargo", "metadata", "--no-deps", "--format-version", "1", cwd=ROOT))["target_directory"]
    os.environ["CARGO_TARGET_DIR"] = target
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        clone, unpacked = work / "clone", work / "unpacked"
        run("git", "clone", "--quiet", ROOT, clone, cwd=work)
        run("cargo", "package", "--locked", "--no-verify", cwd=clone)
        with tarfile.open(max(Path(target, "package").glob("towerlab-*.crate"), key=os.path.getmtime)) as crate:
            crate.extractall(unpacked, filter="data")
        sources: dict[str, list[str | Path]] = {
            "a path": ["--path", clone],
            "a git URL": ["--git", clone.as_uri()],
            "a package": ["--path", next(unpacked.iterdir())],
        }
        # Cargo could take one copy's build for another's, or for the checkout's, so none is kept.
        forget = ["cargo", "clean", "--release", "--package", "towerlab"]
        run(*forget, cwd=ROOT)
        for name, source in sources.items():
            run("cargo", "install", "--locked", "--root", work / name, *source, cwd=work)
            run(*forget, cwd=ROOT)
        for folder in (clone, unpacked):
            shutil.move(folder, f"{folder}-gone")
        for name in sources:
            check(name, work / name)


if __name__ == "__main__":
    main()
