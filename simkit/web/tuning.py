"""The open project: its edits, the files that it is made from, and the figures that follow both."""

import asyncio
import secrets
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from simkit.errors import InputError, SimkitError
from simkit.scenario.pace import PACE_KEYS
from simkit.web.folder import Folder
from simkit.web.listing import designers_files
from simkit.web.news import News
from simkit.web.projects import Edits, Pin, Project, Shelf, Variant
from simkit.web.workers import Errand, Worker

SECONDS_TO_LOAD = 30
_SECONDS_BETWEEN_LOOKS = 0.4
_KEYS = ("name", "players", "strategies", "roles", "rotate", "decks", "games", "seed", "detail")
_PACE_KEYS = (*PACE_KEYS, "seconds_per_turn")
_TABLES = ("rules.", "cards.", "targets.", "tune.", "sweep.")

Stamps = dict[Path, tuple[int, int] | None]


def require_allowed(folder: Folder, changes: Mapping[str, Any]) -> None:
    """The page may change no game for another, and name no file outside the folder."""
    for key, value in changes.items():
        if not (key in _KEYS + _PACE_KEYS or key.startswith(_TABLES)):
            raise InputError(f"`{key[:100]}` cannot be changed from the studio.")
        if not key.startswith(("rules.", "cards.", "targets.")):
            folder.require_no_way_out(value)


class Tuning:
    """Each change of the settings or their files is a new `revision`, and figures say which they are for."""

    def __init__(
        self, folder: Folder, shelf: Shelf, news: News, desk: Worker, playing: Mapping[str, Any]
    ) -> None:
        self._folder, self._shelf, self._news, self._desk, self._playing = folder, shelf, news, desk, playing
        self.simulating = Worker(folder.root)
        self._project: Project | None = None
        self.setup: dict[str, Any] | None = None  # the last that could be played
        self.fault: str | None = None
        self._revision, self._gesture, self._not_kept = 0, "", ""
        self._stamps: Stamps = {}
        self._editing, self._loading, self._measuring = asyncio.Lock(), Errand(), Errand()
        self._is_loading = False

    @property
    def project(self) -> Project:
        if not self._project:
            raise InputError("Choose a game first.")
        return self._project

    def open(self, project: Project) -> None:
        self._project, self.setup, self.fault, self._gesture = project, None, None, ""
        self._stamps = _stamps([self._folder.root / project.variant.source])
        self._news.tell("figures", None)
        self._reload(other_code=True)

    async def edit(self, changes: Edits, gesture: str = "", dropping: str | None = None) -> None:
        """All the changes or none. Earlier edits whose keys start with `dropping` go."""
        require_allowed(self._folder, changes)
        async with self._editing:
            project, before = self.project, self.project.variant
            kept = {k: v for k, v in before.edits.items() if not (dropping and k.startswith(dropping))}
            variant = Variant(source=before.source, edits=kept | changes)
            setup = await self._describe(variant, list(changes))
            if self._project is not project or project.variant is not before:
                raise InputError("The settings were changed meanwhile; try again.")
            continuing = bool(gesture) and gesture == self._gesture
            project.edited(setup["edits"], continuing=continuing)
            if project.variant is not before or self.fault:
                self._gesture = gesture
                self._loading.cancel()
                self._adopt(setup)

    async def go(self, way: Literal["undo", "redo", "reset"]) -> None:
        async with self._editing:
            self._gesture = ""
            if way == "reset":
                self.project.edited({})
            else:
                self.project.travel(way)
            self._reload()

    def pin(self, which: Literal["current", "original", "none"]) -> None:
        project = self.project
        if project.pin:
            shutil.rmtree(self._shelf.path / project.pin.run, ignore_errors=True)
        variant = project.variant if which == "current" else Variant(source=project.variant.source)
        project.pin = None if which == "none" else Pin(variant=variant, run=f"pin-{secrets.token_hex(8)}")
        self._reload()

    def keep(self) -> None:
        try:
            self._shelf.keep(self.project)
            self._not_kept = ""
        except OSError as fault:
            self._not_kept = (
                f"Edits cannot be kept in simkit's cache ({fault.strerror}), so save before you stop."
            )

    async def watch_files(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if self._project and (stamps := _stamps(self._stamps)) != self._stamps:
                changed = [file for file in stamps if stamps[file] != self._stamps[file]]
                self._stamps = stamps
                self._reload(other_code=any(file.suffix == ".py" for file in changed))

    def cancel(self) -> None:
        self._loading.cancel()
        self._measuring.cancel()

    async def _describe(self, variant: Variant, changed: Iterable[str] = ()) -> dict[str, Any]:
        arguments: dict[str, Any] = {"variant": variant.model_dump(), "changed": list(changed)}
        setup: dict[str, Any] = await self._desk.ask("describe", seconds=SECONDS_TO_LOAD, **arguments)
        return setup

    def _reload(self, other_code: bool = False) -> None:
        async def load() -> None:
            if other_code:
                await self.simulating.kill_if_busy()
            await self.simulating.warm_up()
            try:
                self._adopt(await self._describe(self.project.variant))
            except SimkitError as fault:
                # The mistake may be in a file that it has never managed to read.
                self._stamps = _stamps(designers_files(self._folder)) | self._stamps
                self.fault, self._is_loading = str(fault), False
                self._tell()

        self._measuring.cancel()
        self._is_loading = True
        self._tell()
        self._loading.start(load)

    def _adopt(self, setup: dict[str, Any]) -> None:
        self._stamps = {
            file: self._stamps.get(file) or _stamp(file) for file in map(Path, setup.pop("files"))
        }
        self.setup, self.fault, self._is_loading = setup, None, False
        self._tell()
        self._measuring.start(self._measure)

    def _tell(self) -> None:
        project = self.project
        self._revision += 1
        self.keep()
        self._news.tell(
            "project",
            {
                **project.variant.model_dump(),
                "revision": self._revision,
                "setup": self.setup,
                "loading": self._is_loading,
                "fault": self.fault,
                "warning": self._not_kept,
                "can_undo": bool(project.past),
                "can_redo": bool(project.future),
                "pin": project.pin and project.pin.variant.model_dump(),
            },
        )

    async def _measure(self) -> None:
        revision, project = self._revision, self.project
        result = (self._news.latest.get("figures") or {}).get("result")

        def tell(news: dict[str, Any]) -> None:
            nonlocal result
            if "result" in news:
                result = news.pop("result") | {"revision": revision}
            self._news.tell("figures", {**news, "revision": revision, "result": result})

        pin = project.pin and {
            "variant": project.pin.variant.model_dump(),
            "run": str(self._shelf.path / project.pin.run),
        }
        try:
            await self.simulating.ask(
                "measure", listener=tell, variant=project.variant.model_dump(), pin=pin, **self._playing
            )
        except SimkitError as fault:
            tell({"stage": "failed", "fault": str(fault)})


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        facts = file.stat()
    except (OSError, ValueError):
        return None
    return facts.st_mtime_ns, facts.st_size


def _stamps(files: Iterable[Path]) -> Stamps:
    return {file: _stamp(file) for file in files}
