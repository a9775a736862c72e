"""All that one running studio holds."""

import asyncio
from contextlib import suppress
from typing import Any

from simkit.errors import InputError, SimkitError
from simkit.held_files import remove_file
from simkit.web.folder import Folder
from simkit.web.news import News
from simkit.web.opening import Opening, source_named
from simkit.web.playing import SECONDS_TO_MOVE, Playing
from simkit.web.projects import Project, Shelf, Variant
from simkit.web.studying import Studying
from simkit.web.tuning import SECONDS_TO_LOAD, Tuning
from simkit.web.workers import Errand, Worker


class Session:
    def __init__(self, folder: Folder, opening: Opening) -> None:
        self.folder, self.news, self._opening = folder, News(), opening
        self._shelf = Shelf(folder.root)
        self._preferences = self._shelf.preferences()
        self._desk = Worker(folder.root)  # for quick jobs, which a change must never wait long for
        self._reporting = Worker(folder.root)
        self.tuning = Tuning(folder, self._shelf, self.news, self._desk, opening.playing)
        self.playing = Playing(folder, self._shelf, self.news, self.tuning)
        self.studying = Studying(folder, self.news, self.tuning, opening.studying)
        self._watching_files = Errand()
        self._library: dict[str, Any] | None = None

    def begin(self) -> None:
        self.news.tell("project", None)
        self.prefer()
        self._watching_files.start(self.tuning.watch_files)
        if source := self._opening.source or self._preferences.source:
            with suppress(InputError):  # the last one may have been deleted since
                project = self._shelf.project(source_named(self.folder, source))
                project.edited(project.variant.edits | dict(self._opening.edits))
                self._open(project)

    async def close(self) -> None:
        for part in (self._watching_files, self.tuning, self.playing):
            part.cancel()
        self.news.close()
        await self.studying.cancel()
        workers = (self._desk, self._reporting, self.tuning.simulating, self.studying.worker)
        await asyncio.gather(*(each.close() for each in (*workers, self.playing.table, self.playing.coach)))

    def prefer(self, **preferences: Any) -> None:
        if preferences:
            self._preferences = self._preferences.model_copy(update=preferences)
            with suppress(OSError):
                self._shelf.keep(self._preferences)
        self.news.tell("theme", self._preferences.theme)

    async def library(self) -> dict[str, Any]:
        self._library = self._library or await self._desk.ask("library", seconds=2 * SECONDS_TO_LOAD)
        return self._library

    def open(self, source: str) -> None:
        self._open(self._shelf.project(source_named(self.folder, source)))

    async def use_sheet(self, name: str, data: bytes, selectors: str) -> None:
        """A sheet that cannot be played leaves no file behind."""
        file, is_new = self.folder.take_sheet(name, data)
        deck = self.folder.name_of(file) + (f"#{selectors.removeprefix('#')}" if selectors else "")
        overrides = (self.tuning.setup or {}).get("card_keys", ())
        try:
            await self.tuning.edit({"decks": [deck], **dict.fromkeys(overrides)}, dropping="cards.")
        except SimkitError:
            if is_new:
                remove_file(file)
            raise

    async def save(self, name: str, replace: bool) -> dict[str, Any]:
        """The saved scenario is then the open one."""
        project = self.tuning.project
        saved: dict[str, Any] = await self._desk.ask(
            "save", seconds=SECONDS_TO_LOAD, variant=project.variant.model_dump(), name=name, replace=replace
        )
        if "files" in saved:
            successor = Project(variant=Variant(source=saved["files"][0]), pin=project.pin)
            project.pin = None
            project.edited({})
            self.tuning.keep()
            self._open(successor)
        return saved

    async def watch(self, stored: str | None, **request: Any) -> dict[str, Any]:
        """A game of the open variant, or of a `stored` run."""
        folder = stored and self.folder.name_of(self.folder.inside(stored))
        project = self.news.latest["project"]
        variant = project and self.tuning.project.variant.model_dump()
        watched: dict[str, Any] = await self.playing.table.ask(
            "watch", seconds=SECONDS_TO_MOVE, stored=folder, variant=variant, **request
        )
        return watched

    async def write_report(self, stored: str) -> None:
        """Unless there is one."""
        folder = self.folder.inside(stored)
        if not self.folder.inside(f"{stored}/report.html").is_file():
            self.folder.inside(f"{stored}/charts")
            try:
                await self._reporting.ask("report", folder=self.folder.name_of(folder))
            finally:
                await self._reporting.kill_if_busy()

    def _open(self, project: Project) -> None:
        self.playing.cancel()
        self.tuning.open(project)
        self.prefer(source=project.variant.source)
