#!/usr/bin/env python3
"""Checks that towerlab works once it is installed, with no file of the checkout.

Each copy must write a report in an empty folder, and serve its page.

  wheel    installs this system's wheel from dist/ in a new virtual environment, with nothing else on the path
  source   installs the last commit from a path, from a git URL and from the output of `cargo package`
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
import venv
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Words = Sequence[str | Path]


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise SystemExit(otherwise)


def run(*command: str | Path, cwd: Path, env: Mapping[str, str] | None = None) -> str:
    return subprocess.run(command, cwd=cwd, env=env, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def check_report(program: Words, folder: Path, env: Mapping[str, str] | None = None) -> None:
    run(*program, "report", "--quick", cwd=folder, env=env)
    written = [path.name for path in (folder / "reports" / "latest").iterdir()]
    wanted = ["index.html", "results.csv", "results.parquet", ".svg", ".png"]
    missing = [ending for ending in wanted if not any(name.endswith(ending) for name in written)]
    require(not missing, f"The report lacks {missing}.")
    print(f"  `report --quick` wrote {len(written)} files.")


def check_serve(program: Words, folder: Path, env: Mapping[str, str] | None = None) -> None:
    command = [*program, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            found = (re.search(r"http://(127\.0\.0\.1|localhost):\S+", line) for line in server.stdout or [])
            address = next((match[0] for match in found if match), "")
            require(address != "", "`serve` printed no address.")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=60) as response:
                page = response.read().decode()
        finally:
            server.terminate()
    require("<html" in page and "towerlab" in page, f"`serve` gave no page:\n{page}")
    print(f"  `serve` gave a page of {len(page):,} characters.")


def check(name: str, program: Path, env: Mapping[str, str] | None = None) -> None:
    print(f"Installed from {name}:")
    with tempfile.TemporaryDirectory() as empty:
        check_report([program], Path(empty), env)
        check_serve([program], Path(empty), env)


def check_wheel(packages: Path, work: Path) -> None:
    venv.create(work, with_pip=True)
    programs = work / ("Scripts" if os.name == "nt" else "bin")
    env = {**os.environ, "PATH": str(programs)}
    wheel = ["--no-index", "--only-binary", ":all:", "--find-links", str(packages), "towerlab"]
    run(programs / "python", "-m", "pip", "install", *wheel, cwd=work, env=env)
    check("a wheel", programs / "towerlab", env)


def check_source(profile: str, work: Path) -> None:
    # One target folder serves all three, so the dependencies are built once.
    target = json.loads(run("cargo", "metadata", "--no-deps", "--format-version", "1", cwd=ROOT))["target_directory"]
    os.environ["CARGO_TARGET_DIR"] = target
    clone, unpacked = work / "clone", work / "unpacked"
    run("git", "clone", "--quiet", ROOT, clone, cwd=work)
    run("cargo", "package", "--locked", "--no-verify", cwd=clone)
    with tarfile.open(max(Path(target, "package").glob("towerlab-*.crate"), key=os.path.getmtime)) as crate:
        crate.extractall(unpacked, filter="data")
    sources: dict[str, Words] = {
        "a path": ["--path", clone],
        "a git URL": ["--git", clone.as_uri()],
        "a package": ["--path", next(unpacked.iterdir())],
    }
    # Cargo could take one copy's build for another's, or for the checkout's, so none is kept.
    forget = ["cargo", "clean", "--profile", profile, "--package", "towerlab"]
    run(*forget, cwd=ROOT)
    for name, source in sources.items():
        run("cargo", "install", "--locked", "--profile", profile, "--root", work / name, *source, cwd=work)
        run(*forget, cwd=ROOT)
    for folder in (clone, unpacked):
        shutil.move(folder, f"{folder}-gone")
    for name in sources:
        check(name, work / name / "bin" / "towerlab")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["wheel", "source"])
    parser.add_argument("--packages", type=Path, default=ROOT / "dist", help="the folder that holds the wheel")
    parser.add_argument("--profile", default="release", help="the cargo profile for `source`")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        if arguments.what == "wheel":
            check_wheel(arguments.packages.resolve(), Path(work))
        else:
            check_source(arguments.profile, Path(work))


if __name__ == "__main__":
    main()
