"""Play one worked study under runs/, and copy its Markdown report and charts here.

From the repository's root: python reports/collect.py NAME COMMAND ARGUMENT...
"""

import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image

REPORTS = Path("reports")
TARGETS_NOT_MET = (1, 3)  # exit codes that still leave a report worth reading
INDEX = """# Worked studies

[What changes once the players have learned](learned-players.md) compares `basic` with `learned`.
`make reports` plays the studies below again from [scenarios](../scenarios).

"""


def collect(name: str, command: list[str]) -> None:
    played, kept = Path("runs", "reports", name), REPORTS / name
    simkit = subprocess.run([sys.executable, "-m", "simkit", *command, "--out", played, "--overwrite"])
    if not (played / "report.md").exists() or simkit.returncode not in (0, *TARGETS_NOT_MET):
        sys.exit(simkit.returncode or 1)
    shutil.rmtree(kept, ignore_errors=True)
    (kept / "charts").mkdir(parents=True)
    shutil.copy(played / "report.md", kept)
    for chart in (played / "charts").glob("*.png"):
        # Charts have few colours, so a palette makes them much smaller.
        Image.open(chart).convert("RGB").quantize(128).save(kept / "charts" / chart.name, optimize=True)


def write_index() -> None:
    lines = []
    for report in sorted(REPORTS.glob("*/report.md")):
        title = report.read_text("utf-8").splitlines()[0].removeprefix("# ")
        lines.append(f"- [{title}]({report.parent.name}/report.md)\n")
    (REPORTS / "README.md").write_text(INDEX + "".join(lines), "utf-8")


if __name__ == "__main__":
    collect(sys.argv[1], sys.argv[2:])
    write_index()
