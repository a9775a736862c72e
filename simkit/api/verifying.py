"""What the conformance kit found."""

from dataclasses import asdict, dataclass
from typing import Any

from simkit.verifying.conformance import Findings
from simkit.verifying.verdict import Check


@dataclass(frozen=True, repr=False)
class Verification:
    """True if the game passed, so that a designer's test can be `assert simkit.verify("my_game.py")`."""

    title: str
    _found: Findings

    @property
    def passed(self) -> bool:
        return self._found.failure is None

    @property
    def failed_check(self) -> str | None:
        return self._found.failure.check.name.lower() if self._found.failure else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        found = self._found
        if found.failure:
            return [f"{self.title} breaks the game contract.", *found.failure.lines()]
        lines = [
            f"{self.title} passed: {found.moves:,} moves of {found.games:,} games were checked one by one, "
            f"and {found.compiled_games:,} games were played compiled.",
            *(f"  ok       {check.value}" for check in Check if check not in found.skipped),
            *(f"  skipped  {check.value}: {reason}" for check, reason in found.skipped.items()),
        ]
        if found.unfinished:
            lines.append(f"{found.unfinished:,} of the compiled games were cut off at the turn cap.")
        return lines

    def to_dict(self) -> dict[str, Any]:
        found = self._found
        return {
            "passed": self.passed,
            "games": found.games,
            "moves": found.moves,
            "compiled_games": found.compiled_games,
            "skipped": {check.name.lower(): reason for check, reason in found.skipped.items()},
            "failure": found.failure and {**asdict(found.failure), "check": self.failed_check},
        }
