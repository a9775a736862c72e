"""Checking that a game keeps the contract."""

from dataclasses import asdict, dataclass
from typing import Any

from simkit.contract.complaints import Check
from simkit.scenario.loading import Source, load_scenario
from simkit.scenario.reading.overrides import Overrides
from simkit.verifying.conformance import Findings, examine


@dataclass(frozen=True, repr=False)
class Verification:
    """True if the game passed, so a designer's test can be `assert simkit.verify("my_game.py")`.

    Attributes:
        title: The game's.
    """

    title: str
    _found: Findings

    @property
    def passed(self) -> bool:
        """Whether every check that applies was passed."""
        return self._found.failure is None

    @property
    def failed_check(self) -> str | None:
        """The name of the check that failed, if any did."""
        return self._found.failure.check.name.lower() if self._found.failure else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        """What was checked, or what went wrong, as the command prints it."""
        found = self._found
        if found.failure:
            return [f"{self.title} breaks the game contract.", *found.failure.lines()]
        lines = [
            f"{self.title} passed: {found.moves:,} moves of {found.games:,} games were checked one by one, "
            f"and {found.compiled_games:,} games were played compiled.",
            *(f"  ok       {check.value}" for check in Check if check not in found.skipped | found.unsure),
            *(f"  unsure   {check.value}: {reason}" for check, reason in found.unsure.items()),
            *(f"  skipped  {check.value}: {reason}" for check, reason in found.skipped.items()),
        ]
        if found.unfinished:
            lines.append(f"{found.unfinished:,} of the compiled games were cut off at the turn cap.")
        return lines

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        found = self._found
        return {
            "passed": self.passed,
            "games": found.games,
            "moves": found.moves,
            "compiled_games": found.compiled_games,
            "skipped": {check.name.lower(): reason for check, reason in found.skipped.items()},
            "unsure": {check.name.lower(): reason for check, reason in found.unsure.items()},
            "failure": found.failure and {**asdict(found.failure), "check": self.failed_check},
        }


def verify(
    game: Source, *, set: Overrides = (), games: int | str = 40, seed: int | str | None = None
) -> Verification:
    """Check a game's rules and strategies for mistakes.

    Args:
        game: A game or a scenario, in any form that `simkit.run` takes.
        set: As for `simkit.run`.
        games: How many to check move by move, across player counts, strategies and house rules.
        seed: As for `simkit.run`.

    Returns:
        A result that is true if the game keeps the contract, and prints as the reason if not.
    """
    loaded = load_scenario(game, set=set, games=games, seed=seed)
    return Verification(loaded.book.title, examine(loaded, loaded.games))
