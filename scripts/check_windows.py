#!/usr/bin/env python3
"""Runs the Windows zip under Wine, and compares its figures with those of a Linux build.

It needs `wine` and MinGW: scripts/check_windows.py dist/towerlab-*-windows-gnu.zip target/release/towerlab
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from check_install import Words, check_report, check_serve, require, run

# Rust's standard library needs this function of Windows 10, which Wine 8 lacks.
RANDOM_BYTES = """#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
"""
# Opens a file as Excel does, so that others may only read it, until its own input ends.
HOLDER = """#include <stdio.h>
#include <windows.h>
int main(int count, char **words) {
    HANDLE file = CreateFileA(words[1], GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, 0, OPEN_EXISTING, 0, 0);
    puts(file == INVALID_HANDLE_VALUE ? "failed" : "held");
    fflush(stdout);
    return getchar() != EOF;
}
"""
COMPARE = ["compare", "ice-lich", "--strategy", "steady", "-n", "2000"]


def compile_c(source: str, path: Path, *flags: str) -> None:
    subprocess.run(["x86_64-w64-mingw32-gcc", *flags, "-o", path, "-xc", "-"], input=source, text=True, check=True)


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".towerlab-files"}


def check_init(towerlab: Words, work: Path) -> None:
    said = run(*towerlab, "init", "ice-lich", "Zoë’s new deck", cwd=work)
    command = next(line.strip() for line in said.splitlines() if line.startswith("    towerlab simulate"))
    # A variable hands cmd.exe the line as it would be pasted, with no code page between.
    env = {**os.environ, "PASTED": f"{command} --strategy steady -n 100"}
    words = ["wine", "cmd", "/c", "%PASTED%"]
    shell = subprocess.run(words, env=env, cwd=work, capture_output=True, encoding="utf-8", check=False)
    require("wins in 100" in shell.stdout, f"cmd.exe could not run {command}\n{shell.stdout}{shell.stderr}")
    print(f"  `init` printed a command that cmd.exe ran: {command}")


def check_folders(towerlab: Words, work: Path) -> None:
    deep = "\\".join(["a long name " * 4 + "x"] * 6)
    for out in ("out", deep):
        for health in (7, 8):
            run(*towerlab, *COMPARE, "--with", f"lich_health={health}", "--out", out, cwd=work)
        names = contents(work / out.replace("\\", "/"))
        require({"index.html", "results-1.json"} <= set(names), f"{out} holds {sorted(names)}.")
    print(f"  `compare --out` ran twice over, also on a path of {len(deep)} characters.")

    commands = [[*towerlab, *COMPARE, "--with", f"floors={floors}", "--out", "shared"] for floors in range(1, 5)]
    runs = [subprocess.Popen(it, cwd=work, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for it in commands]
    require([it.wait() for it in runs] == [0] * 4, "Runs into one folder did not take turns.")
    require(len(list((work / "shared").glob("results*.json"))) == 4, "A run's results were lost.")
    print("  Four runs into one folder took turns.")

    compile_c(HOLDER, work / "hold.exe")
    before = contents(work / "out")
    for name in ("results.csv", max(name for name in before if name.endswith(".png"))):
        holding = ["wine", "hold.exe", f"out/{name}"]
        with subprocess.Popen(holding, cwd=work, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
            require(holder.stdout is not None and "held" in holder.stdout.readline(), f"{name} could not be held.")
            command = [*towerlab, *COMPARE, "--with", "lich_health=9", "--out", "out"]
            refused = subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8", check=False)
        require(refused.returncode == 1 and name in refused.stderr, f"{name} is not named:\n{refused.stderr}")
        require(contents(work / "out") == before, f"The folder changed while {name} was open.")
        print(f"  With {name} open, the folder stayed whole, and the message named it.")


def check_figures(towerlab: Words, linux: Path, work: Path) -> None:
    for game in ("tower-fall", "ice-lich"):
        for strategy in ("steady", "expert"):
            words = ["simulate", game, "--strategy", strategy, "-n", "5000", "--seed", "7", "--format", "json"]
            here, there = (json.loads(run(*it, *words, cwd=work))["results"] for it in ([linux], towerlab))
            differing = [(a, b) for a, b in zip(here, there, strict=True) if a != b]
            require(not differing, f"{len(differing)} rows of {game} under {strategy} differ: {differing[:1]}")
            print(f"  All {len(here)} rows of {game} under `{strategy}` are as on Linux.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", type=Path, help="the Windows archive")
    parser.add_argument("linux", type=Path, help="the command, built for Linux from the same commit")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        shutil.unpack_archive(arguments.zip, work / "zip")
        program = next((work / "zip").glob("*/towerlab.exe"))
        os.environ.update(WINEDEBUG="-all", LC_ALL="C.UTF-8", WINEPATH=str(program.parent))
        compile_c(RANDOM_BYTES, program.with_name("bcryptprimitives.dll"), "-shared")
        towerlab: Words = ["wine", program]
        print(f"Under {run('wine', '--version', cwd=work).strip()}:")
        check_init(towerlab, work)
        check_folders(towerlab, work)
        check_figures(towerlab, arguments.linux.resolve(), work)
        check_report(towerlab, work)
        check_serve(towerlab, work)


if __name__ == "__main__":
    main()
