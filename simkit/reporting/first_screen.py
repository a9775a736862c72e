"""Which findings fit on one screen. Every run prints some, so imports here stay light."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from simkit.analysis.verdicts import Verdict
from simkit.reporting.findings import METHOD, Finding

_LINES, _LETTERS_ACROSS = 22, 100
_MOST_POINTS = 10


@dataclass(frozen=True)
class FirstScreen:
    shown: Sequence[Finding]  # in the report's order, and ending with what to do next
    folded: Sequence[Finding]


def first_screen(findings: Sequence[Finding]) -> FirstScreen:
    """The answer, every warning and the next step always show. Missed limits come next."""
    ordered = next_steps_last(findings)
    clipped = [_clipped(finding) for finding in ordered]
    warnings = {n for n, finding in enumerate(ordered) if finding.is_warning or finding.section == METHOD}
    steps = {n for n, finding in enumerate(ordered) if finding.is_next_step}
    others = [n for n in range(len(ordered)) if n not in warnings | steps]
    chosen = {*warnings, *steps, *others[:1]}
    room = _LINES - sum(_lines(clipped[n]) for n in chosen)
    for n in sorted(others[1:], key=lambda n: ordered[n].verdict is not Verdict.MISSED):
        if (room := room - _lines(clipped[n])) < 0:
            break
        chosen.add(n)
    folded = [finding for n, finding in enumerate(ordered) if n not in chosen or clipped[n] is not finding]
    return FirstScreen([clipped[n] for n in sorted(chosen)], folded)


def next_steps_last(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.is_next_step)


def _clipped(finding: Finding) -> Finding:
    if len(finding.points) <= _MOST_POINTS:
        return finding
    kept = finding.points[: _MOST_POINTS - 1]
    rest = f"{len(finding.points) - len(kept):,} more are in the report, under “More findings”."
    return replace(finding, points=[*kept, rest])


def _lines(finding: Finding) -> int:
    """One more for its title, or the space round it."""
    texts = (finding.sentence, *finding.points, finding.command)
    return 1 + sum(math.ceil(len(text) / _LETTERS_ACROSS) for text in texts)
