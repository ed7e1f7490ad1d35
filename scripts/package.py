#!/usr/bin/env python3
"""Builds a wheel and an archive that hold the program, for one system.

First: pip install -r scripts/package-tools.txt, and rustup target add TARGET. The target
x86_64-pc-windows-gnu is built on Linux, and also needs MinGW (Debian's gcc-mingw-w64-x86-64).
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHIPPED = ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-FONT", "LICENSE-MIT", "docs", "rules", "strategies"]
NOTICES = "LICENSE-OTHERS"
LAUNCHER = """@echo off
if not exist "%~dp0towerlab.exe" (
  echo Extract the whole zip file first, and then open this file in the new folder.
  pause
  exit /b 1
)
"%~dp0towerlab.exe" serve --open
if errorlevel 1 pause
"""


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def notices(target: str) -> str:
    """The licences of the crates that are built in. A text that several share stands once."""
    tree = output("cargo", "tree", "--locked", "--target", target, "--edges", "normal", "--prefix", "none")
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", target))
    crates: dict[str, list[str]] = defaultdict(list)
    for package in metadata["packages"]:
        name = f"{package['name']} v{package['version']}"
        if name in used:
            folder = Path(package["manifest_path"]).parent
            files = [*folder.glob("LICEN[CS]E*"), *folder.glob("COPYING*"), *folder.glob("NOTICE*")]
            texts = [path.read_text(encoding="utf-8", errors="replace") for path in sorted(files) if path.is_file()]
            for text in texts or [f"These are under {package['license']}, and ship no text of it.\n"]:
                crates[text].append(name)
    parts = [f"{'=' * 80}\n{', '.join(names)}\n\n{text}" for text, names in crates.items()]
    return "\n".join(["towerlab includes these crates. Their source is at https://crates.io.\n", *parts])


def build_wheel(target: str, folder: Path) -> Path:
    # manylinux2014 is glibc 2.17, the oldest that Rust supports.
    portable = ["--zig", "--compatibility", "manylinux2014"] if "linux" in target else []
    (ROOT / NOTICES).write_text(notices(target), encoding="utf-8")
    output("maturin", "build", "--release", "--target", target, "--out", str(folder), *portable)
    return next(folder.glob("*.whl"))


def build_archive(wheel: Path, target: str, folder: Path) -> Path:
    """The archive holds the very program that the wheel does."""
    is_windows = "windows" in target
    top = folder / f"towerlab-{wheel.name.split('-')[1]}-{target}"
    top.mkdir()
    program = top / ("towerlab.exe" if is_windows else "towerlab")
    with zipfile.ZipFile(wheel) as files:
        program.write_bytes(files.read(next(it for it in files.namelist() if it.endswith(f"/scripts/{program.name}"))))
    program.chmod(0o755)
    for name in [*SHIPPED, NOTICES]:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, top / name)
        else:
            shutil.copy(ROOT / name, top)
    if is_windows:
        (top / "Start towerlab.cmd").write_text(LAUNCHER, encoding="ascii", newline="\r\n")
    print(f"The program takes {program.stat().st_size / 2**20:.1f} MiB.")
    return Path(shutil.make_archive(str(top), "zip" if is_windows else "gztar", folder, top.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", help="a Rust target, if not this system's")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the folder for the packages")
    arguments = parser.parse_args()
    target = arguments.target or output("rustc", "--print", "host-tuple").strip()
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        wheel = build_wheel(target, Path(temporary))
        for package in (wheel, build_archive(wheel, target, Path(temporary))):
            print(f"Wrote {shutil.copy(package, arguments.out)}, of {package.stat().st_size / 2**20:.1f} MiB.")


if __name__ == "__main__":
    main()
