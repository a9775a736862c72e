"""Follows docs/sheet-tutorial.md, block by block, in an empty folder."""

import re
import shlex
from pathlib import Path

from tests.test_tutorial import BLOCK

PAGE = (Path(__file__).parents[2] / "docs" / "sheet-tutorial.md").read_text(encoding="utf-8")


def test_the_tutorial_works_as_written(cli, write, blank_charts):
    blocks, printed = BLOCK.findall(PAGE), {}
    assert 2 * len(blocks) == PAGE.count("```") and "python" not in [language for _, language, _ in blocks]
    for lead, language, text in blocks:
        if language != "sh":
            write(re.search(r"as `(\S+)`:", lead)[1], text)
            continue
        for command, *words in (shlex.split(line)[1:] for line in text.splitlines()):
            fewer = ["--games", 300] if command in ("run", "compare", "sweep") else []
            printed[command] = " ".join(cli(command, *words, *fewer).stdout.split())

    assert "Columns not read: Notes" in printed["show"]
    assert "The next card must be no higher than Heron." in printed["replay"]
    assert "next plays lower" in Path("runs/river/report.html").read_text(encoding="utf-8")
    assert (
        "cards.Beaver 2, not none)" in printed["compare"]
        and "not tested" not in printed["compare"] + printed["sweep"]
    )
