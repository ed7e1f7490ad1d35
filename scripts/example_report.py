#!/usr/bin/env python3
"""Remakes reports/example: the default report as Markdown with SVG charts, which a git host can show."""

import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "reports" / "example"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cargo", "run", "--release", "--locked", "--", "report", "--out", folder], cwd=ROOT, check=True)
        EXAMPLE.mkdir(parents=True, exist_ok=True)
        for stale in EXAMPLE.glob("*.svg"):
            stale.unlink()
        for chart in Path(folder).glob("*.svg"):
            shutil.copyfile(chart, EXAMPLE / chart.name)
        shutil.copyfile(Path(folder, "report.md"), EXAMPLE / "README.md")


if __name__ == "__main__":
    main()
