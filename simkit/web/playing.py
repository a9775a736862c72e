"""The game that someone is playing in the page, and the training of the players that it needs."""

import asyncio
import secrets
from typing import Any, Literal

from simkit.errors import InputError, SimkitError
from simkit.web.folder import Folder
from simkit.web.news import News
from simkit.web.projects import Deal, Shelf
from simkit.web.tuning import Tuning
from simkit.web.workers import Errand, Worker

SECONDS_TO_MOVE = 600  # compiling and slow players included; the engine notices a looping rule sooner


class Playing:
    """The `table` never trains, so that a game goes on while the `coach` does."""

    def __init__(self, folder: Folder, shelf: Shelf, news: News, tuning: Tuning) -> None:
        self._folder, self._shelf, self._news, self._tuning = folder, shelf, news, tuning
        self.table, self.coach = Worker(folder.root), Worker(folder.root)
        self._training, self._moving = Errand(), asyncio.Lock()
        self._course: object = None  # what is being trained
        self._players: dict[str, Any] = {}  # the latest that the coach has of it
        self._first_players = asyncio.Event()
        self._fault = ""

    async def deal(self, seat: int, strategies: list[str]) -> dict[str, Any]:
        self._folder.require_no_way_out(strategies)
        variant = self._tuning.project.variant
        await self.table.kill_if_busy()
        deal = Deal(variant=variant, seat=seat, strategies=strategies, seed=secrets.randbelow(1 << 48))
        return await self._act(deal, "look")

    async def act(
        self, action: Literal["look", "move", "undo", "again"], **details: Any
    ) -> dict[str, Any] | None:
        async with self._moving:
            deal = self._tuning.project.deal
            return await self._act(deal, action, **details) if deal else None

    async def hint(self) -> dict[str, Any]:
        if not (deal := self._tuning.project.deal):
            raise InputError("Deal a game first.")
        players = await self._trained(deal, with_hints=True)
        hint: dict[str, Any] = await self._ask("hint", deal=deal.model_dump(), players=players)
        return hint

    def leave(self) -> None:
        self._tuning.project.deal = None
        self._tuning.keep()

    def cancel(self) -> None:
        self._training.cancel()
        self._course, self._fault = None, "The training was stopped."
        self._first_players.set()
        self._news.tell("training", None)

    async def _act(self, deal: Deal, action: str, **details: Any) -> dict[str, Any]:
        project = self._tuning.project
        learns = any("learned" in strategy for strategy in deal.strategies)
        players = await self._trained(deal, with_hints=False) if learns else {}
        answer = await self._ask("play", deal=deal.model_dump(), players=players, action=action, **details)
        project.deal = deal.model_copy(update=answer["private"])
        self._tuning.keep()
        return {**answer["shown"], "specs": deal.strategies, "variant": deal.variant.model_dump()}

    async def _ask(self, job: str, **arguments: Any) -> Any:
        try:
            return await self.table.ask(
                job,
                listener=lambda news: self._news.tell("table", news),
                seconds=SECONDS_TO_MOVE,
                **arguments,
            )
        finally:
            self._news.tell("table", None)

    async def _trained(self, deal: Deal, with_hints: bool) -> dict[str, Any]:
        """The best that there are so far. It waits only for the first, which have had a short training."""
        table = (deal.variant, deal.strategies, (self._tuning.setup or {}).get("code"))
        if self._course != (*table, True) and self._course != (*table, with_hints):
            self.cancel()
            self._course, self._players, self._fault = (*table, with_hints), {}, ""
            self._first_players = asyncio.Event()
            self._training.start(lambda: self._train(deal, with_hints))
        await self._first_players.wait()
        if not self._players:
            raise InputError(self._fault or "The training was stopped.")
        return self._players

    async def _train(self, deal: Deal, with_hints: bool) -> None:
        def hear(news: dict[str, Any]) -> None:
            if "players" in news:
                self._players = news["players"]
                self._first_players.set()
            else:
                self._news.tell("training", news)

        folder = str(self._shelf.path / "players")
        try:
            await self.coach.ask(
                "train", listener=hear, deal=deal.model_dump(), hints=with_hints, folder=folder
            )
        except SimkitError as fault:
            self._course, self._fault = None, str(fault)
        self._first_players.set()
        self._news.tell("training", None)
