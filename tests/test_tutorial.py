"""Follows docs/tutorial.md, block by block, in an empty folder."""

import re
import shlex
from pathlib import Path

import pandas as pd

PAGE = (Path(__file__).parents[1] / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCK = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)```", re.DOTALL)


def edit(diff):
    header, _, changes = diff.partition("\n")
    file = Path(header.removeprefix("--- "))
    text = file.read_text(encoding="utf-8")
    for hunk in re.split(r"^@@.*\n", changes, flags=re.MULTILINE):
        old, new = ("".join(line[1:] for line in hunk.splitlines(True) if line[0] != mark) for mark in "+-")
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    file.write_text(text, encoding="utf-8")


def test_the_tutorial_works_as_written(cli_process, write):
    blocks, printed = BLOCK.findall(PAGE), ""
    assert 2 * len(blocks) == PAGE.count("```")
    for lead, language, text in blocks:
        if language == "sh":
            for line in text.splitlines():
                printed += cli_process(*shlex.split(line.removeprefix("simkit "))).stdout
        elif language == "diff":
            edit(text)
        elif file := re.search(r"as `(\S+)`:", lead):
            write(file[1], text)
        else:
            exec(text, {})

    assert "Loot stolen" in Path("runs/demo/report.html").read_text(encoding="utf-8")
    assert "The value to beat drops to 2." in " ".join(printed.split())
    assert "(learned:effort=0.1)" in printed and "no bot" not in printed
    assert "unsure" not in printed and "is the smuggler." in " ".join(printed.split())
    with_slump, without = (pd.read_parquet(f"runs/{run}/games") for run in ("slump", "no-slump"))
    assert not with_slump.equals(without)

    # Without the new card, the compiled copy gives the original's rows.
    cli_process("run", "tough-luck", "--out", "runs/original")
    assert without.equals(pd.read_parquet("runs/original/games"))
    assert pd.read_parquet("runs/no-slump/seats").equals(pd.read_parquet("runs/original/seats"))
