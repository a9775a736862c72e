"""What every report says where wins are often shared. Every run may print it, so imports here stay light."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import Interval, proportion
from simkit.analysis.sharing import Teams, fixed_teams, shares_wins
from simkit.reporting.document import Block, Details, Paragraph, Section, Table
from simkit.reporting.findings import Finding
from simkit.reporting.wording import Shown, adding_up, listed, percent, printable
from simkit.runs.storage.stored import StoredRun

_SHARED = "shared-wins"
_MOST_UNFOLDED = 12
_MEANING = (
    "Winners split a win evenly, so the figures for seats, players and cards are shares of the win, which "
    "are smaller than how often a player is among the winners."
)


@dataclass(frozen=True)
class Played:
    run: StoredRun
    looks: int = 1  # that its intervals must hold over

    @property
    def name(self) -> str:
        return printable(self.run.manifest.scenario.name)

    @cached_property
    def teams(self) -> Teams | None:
        return fixed_teams(self.run.tally, self.run.manifest.scenario.players, self.looks)

    @property
    def splits_wins(self) -> bool:
        """Between partners, that is. Declared sides win whole, and their own finding tells of ties."""
        return shares_wins(self.run.tally) and not self.run.manifest.game.sides

    @property
    def has_own_deals(self) -> bool:
        """Otherwise intervals that count games would be too narrow."""
        return self.run.manifest.scenario.replays == 1

    def shown(self, share: Interval, metric: str = "", sign: str = "%") -> Shown:
        return percent(Estimate("", metric, "", *share, self.run.tally.finished), sign)

    @property
    def shared(self) -> Shown:
        return self.shown(proportion(self.run.tally.ends["shared"], self.run.tally.finished, self.looks))


def with_sharing(runs: Sequence[Played], findings: Sequence[Finding], most_told: int = 1) -> list[Finding]:
    """Where most wins are shared, that comes first, since it changes how the rest is read."""
    if not (sharing := [played for played in runs if played.splits_wins]):
        return list(findings)
    first = sharing[0]
    tally, where = first.run.tally, f" ({first.name})" * (len(runs) > 1)
    opening = f"{first.shared.value} of finished games end in a shared win{where}."
    if all(played.run.tally.ends["win"] == 0 for played in runs):
        opening = "Every win is shared."
    points = [
        f"{played.name}: " * (len(runs) > 1) + _teams_in_words(played)
        for played in sharing[:most_told]
        if played.has_own_deals and played.teams
    ]
    is_usual = tally.ends["shared"] > tally.ends["win"]
    finding = Finding(f"{opening} {_MEANING}", None, _SHARED, points, is_warning=is_usual)
    return [finding, *findings] if is_usual else [*findings, finding]


def sharing_sections(runs: Sequence[Played]) -> list[Section]:
    if not (sharing := [played for played in runs if played.splits_wins]):
        return []
    example = "Two partners who win half their games each have a share of 25%."
    blocks: list[Block] = [Paragraph(f"{_MEANING} {example}")]
    rows = [[each.name, str(each.shared), _teams_in_words(each)] for each in sharing if each.has_own_deals]
    if rows:
        table = Table(["Run", "Shared wins", "Fixed sides"], rows, numeric=False)
        blocks.append(table if len(rows) <= _MOST_UNFOLDED else Details("Every run", [table]))
    return [Section(_SHARED, "Are wins shared?", blocks)]


def _teams_in_words(played: Played) -> str:
    if not (teams := played.teams):
        return "None seen"
    games = " of finished games" if played.run.tally.ends["turn_cap"] else " of games"
    if teams.gap is None:
        return (
            f"All the players win or lose together, and win {played.shown(teams.wins[0]).followed_by(games)}."
        )
    rows = [Estimate("", "", "", *wins, 0) for wins in teams.wins]
    shown, gap = [percent(row) for row in rows], played.shown(teams.gap, "seat_gap", "")
    worst, *_, best = sorted(range(len(rows)), key=lambda team: rows[team].estimate)
    least, most = adding_up(rows[worst], rows[best], gap, is_share=True)
    shown[worst], shown[best] = replace(shown[worst], value=least), replace(shown[best], value=most)
    rates = [
        f"{_who_wins(seats)} {wins.followed_by('' if place else games)}"
        for place, (seats, wins) in enumerate(zip(teams.seats, shown, strict=True))
    ]
    points = gap.followed_by(" percentage points")
    against = (
        "That is the larger figure: fairness is judged on the gap between seats, which is in shares."
        if teams.are_even
        else "The sides differ in size, so the gap between seats does not measure their balance."
    )
    return f"As sides, {'; '.join(rates)}. The gap between sides is {points}. {against}"


def _who_wins(seats: Sequence[int]) -> str:
    numbers = listed([str(seat + 1) for seat in seats])
    return f"seats {numbers} win" if len(seats) > 1 else f"seat {numbers} wins"
