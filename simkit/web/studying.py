"""The study that the page has started. It has a process of its own, so cancelling it is immediate."""

import os
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from simkit.errors import InputError, SimkitError, suggest
from simkit.studies.interface import registered_studies
from simkit.web.folder import Folder
from simkit.web.news import News
from simkit.web.opening import source_named
from simkit.web.projects import Variant
from simkit.web.tuning import Tuning, require_allowed
from simkit.web.workers import Errand, Worker

_RUN: dict[str, Any] = {
    "name": "run",
    "help": "Play the scenario, store its games, and write the full report.\n\n"
    "It adds when the game is decided, which cards help, and how often players have a real choice.",
    "argument": None,
    "options": [],
}


def studies() -> list[dict[str, Any]]:
    return [_RUN, *map(asdict, registered_studies().values())]


class Studying:
    def __init__(self, folder: Folder, news: News, tuning: Tuning, options: Mapping[str, Any]) -> None:
        self._folder, self._news, self._tuning, self._options = folder, news, tuning, options
        self.worker, self._running = Worker(folder.root), Errand()

    def start(self, name: str, entrants: list[str], options: dict[str, Any], settings: list[str]) -> None:
        """`entrants` are for a study of several scenarios, and `settings` are as for --set."""
        if self._running.is_running:
            raise InputError("A study is running already. Wait for it, or cancel it.")
        if not (study := next((each for each in studies() if each["name"] == name), None)):
            raise InputError(f"There is no study `{name[:100]}`; {suggest(name, registered_studies())}")
        for unknown in options.keys() - {"games", *(option["name"] for option in study["options"])}:
            raise InputError(f"`{name}` has no option `{unknown[:100]}`.")
        self._folder.require_no_way_out(list(options.values()))
        for setting in settings:
            require_allowed(self._folder, {setting.partition("=")[0].strip(): setting})
        self._folder.inside("runs")
        request = {
            "name": name,
            "entrants": [self._entrant(entrant) for entrant in entrants or ["current"]],
            "options": {**options, **self._options, **self._out(name)},
            "settings": settings,
        }
        self._tell(name, stage="loading")
        self._running.start(lambda: self._play(name, request))

    async def cancel(self) -> None:
        if self._running.is_running:
            self._running.cancel()
            await self.worker.kill()
            self._tell(self._news.latest["study"]["name"], stage="cancelled")

    async def _play(self, name: str, request: dict[str, Any]) -> None:
        source = self._tuning.project.variant.source
        played: dict[str, int] = {}  # by run, since a study does not know beforehand how many it will need

        def hear(news: dict[str, Any]) -> None:
            if news["stage"] == "playing" and "label" in news:
                played[news["label"]] = news["done"]
            self._tell(name, **news, runs=len(played), games=sum(played.values()))

        try:
            outcome = await self.worker.ask("study", listener=hear, **request)
            outcome |= {"stage": "done", "source": source}
        except SimkitError as fault:
            outcome = {"stage": "failed", "fault": str(fault)}
        await self.worker.kill()  # a study leaves a great deal in memory
        self._tell(name, **outcome)

    def _tell(self, name: str, **news: Any) -> None:
        self._news.tell("study", {"name": name, **news})

    def _entrant(self, entrant: str) -> dict[str, Any]:
        project = self._tuning.project
        own = {"current": project.variant, "original": Variant(source=project.variant.source)}
        own |= {"pinned": project.pin.variant} if project.pin else {}
        if entrant in own:
            return {"variant": own[entrant].model_dump(), "label": entrant}
        if (path := self._folder.inside(entrant)).is_dir():
            return {"stored": self._folder.name_of(path)}
        return {"variant": Variant(source=source_named(self._folder, entrant)).model_dump(), "label": ""}

    def _out(self, name: str) -> dict[str, str]:
        """Under --out, each study has a place of its own."""
        if not (out := self._options.get("out")):
            return {}
        places = self._folder.numbered(f"{out}/{name}-{Path(self._tuning.project.variant.source).stem}")
        place = next(each for each in places if self._options.get("overwrite") or not os.path.lexists(each))
        return {"out": self._folder.name_of(self._folder.inside(str(place)))}
