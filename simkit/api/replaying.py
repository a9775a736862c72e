"""Narrating one stored game."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from simkit.loading.finder import GameSource
from simkit.runs.replaying import replay_game
from simkit.runs.storage.stored import open_run
from simkit.studies.shared.request import PathLike


@dataclass(frozen=True)
class Replay:
    """One game in words.

    Attributes:
        game: Its number in the run, from 0.
        turns: How many it took.
        lines: One for each move.
        result: How it ended.
    """

    game: int
    turns: int
    lines: list[str]
    result: str

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return asdict(self)


def replay(
    folder: PathLike, which: int | str, *, game: GameSource | None = None, strategies: Sequence[PathLike] = ()
) -> Replay:
    """Narrate one stored game, move by move.

    Args:
        folder: That of a run, or the result that stands for it.
        which: The game's number from 0, or "longest", "shortest", "typical" or "unfinished".
        game: The game's file or `Game`, if the run was not played with an installed game.
        strategies: The files of any strategies that the run loaded from one.

    Returns:
        The game in words.
    """
    story = replay_game(open_run(Path(folder)), str(which), game, [Path(file) for file in strategies])
    return Replay(**story.model_dump())
