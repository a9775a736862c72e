"""Removing simkit's own files from a folder, and no others."""

import re
from contextlib import suppress
from pathlib import Path

from simkit.held_files import HeldOpen, remove_file
from simkit.runs.storage.manifest import MANIFEST, TALLIES, Manifest
from simkit.runs.storage.parquet import DETAIL_TABLES, TABLES
from simkit.runs.storage.players import PLAYERS
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.whole_files import DRAFT_SUFFIX

LOCK = ".lock"
_NUMBER = "[0-9]" * 12
REPORT_FILES = ("report.md", "report.html", "estimates.csv", "differences.csv", "cells.csv")


def remove_report(folder: Path) -> None:
    """A report on what is being replaced would be taken for one on what replaces it."""
    markdown = folder / "report.md"
    text = markdown.read_text("utf-8", "replace") if markdown.is_file() else ""
    held = []
    for name in (*re.findall(r"\((charts/[\w-]+\.png)\)", text), *REPORT_FILES):
        try:
            remove_file(folder / name)
        except HeldOpen:
            held.append(folder / name)
    if held:
        raise HeldOpen(held)


def remove_parts(folder: Path, keep: set[Path]) -> None:
    patterns = [f".*{DRAFT_SUFFIX}", f"{TALLIES}/games-{_NUMBER}-{_NUMBER}*.json"]
    patterns += [f"{PLAYERS}/{'[0-9a-f]' * 24}.npz"]
    patterns += [f"{table}/part-{_NUMBER}.parquet" for table in TABLES + DETAIL_TABLES]
    patterns += [f"{table}/.*{DRAFT_SUFFIX}" for table in (*TABLES, *DETAIL_TABLES, TALLIES, PLAYERS)]
    for path in {path for pattern in patterns for path in folder.glob(pattern)} - keep:
        remove_file(path)


def remove_run(folder: Path) -> None:
    """The manifest goes last, so that a folder which is half removed is still known for a run."""
    remove_report(folder)
    remove_parts(folder, keep=set())
    for inner in folder.iterdir():
        with suppress(OSError):
            inner.rmdir()
    for name in (MANIFEST, LOCK):
        remove_file(folder / name)
    with suppress(OSError):
        folder.rmdir()


def remove_own_file(folder: Path, study: StudyManifest) -> None:
    """A manifest may come from anyone, so only a plain name is believed."""
    if re.fullmatch(r"[\w-]+\.\w+", name := study.notes.file or ""):
        remove_file(folder / name)


def remove_contents(folder: Path, stored: Manifest | StudyManifest | None) -> None:
    """All but the report, which goes first, and the manifest, which stays until it is replaced."""
    remove_parts(folder, keep=set())
    if isinstance(stored, StudyManifest):
        remove_own_file(folder, stored)
        for run in (folder / "runs").glob("[0-9a-f]" * 16 + "*"):
            if run.is_dir() and not run.is_symlink():
                remove_run(run)
