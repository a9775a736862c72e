"""A sheet of playtests as a study stores it, so that its report needs the file no more."""

from typing import Any

from pydantic import BaseModel

WON, LOST = "won", "lost"


class Playtest(BaseModel):
    row: int
    players: int
    minutes: float | None
    winner: str = ""  # a seat counted from 0 or a side; without rivals, WON or LOST
    settings: dict[str, Any] = {}  # those that differ from the scenario's, by key

    @property
    def table(self) -> dict[str, Any]:
        return {"players": self.players, **self.settings}


class Playtests(BaseModel):
    file: str
    games: list[Playtest]
    notes: list[str] = []  # on how the sheet was read
