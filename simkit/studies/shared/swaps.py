"""Runs in which one player is swapped for another: to compare the two, and to measure `exploit_edge`."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import quote

from simkit.analysis.estimates import Estimate
from simkit.analysis.newcomer import Swap, swap_of
from simkit.players.agent import PlayerSpec
from simkit.reporting.wording import as_points, number, percent, printable, with_unit
from simkit.runs.storage.study_manifest import Role
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.trials import Trial, trial

EXPLOIT = "exploit"
_SMALL_GAIN = 0.02  # of the games, or of the usual spread of the score


class SwapRole(Role):
    purpose: str = ""  # empty for the run before the swap
    before: str = ""  # the label of that run


def swap_trials(
    base: Scenario, part: str, purpose: str, label: str, newcomer: str, others: str, games: int
) -> Iterator[Trial]:
    """The table of `others`, and then that with the `newcomer`. A study lists the first only once."""
    has_rivals = base.players > 1 and not base.book.game.cooperative
    before = trial(base, "", SwapRole(part=part), {"strategies": others, "rotate": True, "detail": 0})
    assert before.scenario is not None
    before = replace(before, label=f"{before.scenario.strategies[0]} in every seat")
    lineup = [newcomer, *[others if has_rivals else newcomer] * (base.players - 1)]
    role = SwapRole(part=part, purpose=purpose, before=before.label)
    yield before.with_games(games)
    yield trial(base, label, role, {"strategies": lineup, "rotate": True, "detail": 0}).with_games(games)


def exploit_trials(
    base: Scenario, part: str, player: PlayerSpec, effort: float, games: int
) -> Iterator[Trial]:
    """A fresh player, trained against this one alone, takes one of its seats."""
    exploiter = f"learned:effort={effort},against={quote(spec_of(player), safe='')}"
    before, after = swap_trials(
        base, part, EXPLOIT, f"exploiting {player.label}", exploiter, spec_of(player), games
    )
    lineup = [exploiter, *[spec_of(player)] * (base.players - 1)]  # one seat, even where all play together
    yield replace(before, label=(label := f"{player.label} left alone"))
    yield trial(
        base,
        after.label,
        after.role.model_copy(update={"before": label}),
        after.changes | {"strategies": lineup},
    ).with_games(games)


def read_swaps(study: StoredStudy, part: str, purpose: str, comparisons: int = 1) -> list[Swap]:
    runs = {variant.label: (SwapRole.of(variant.role), run) for variant, run in study.played(part)}
    metric = "exploit_edge" if purpose == EXPLOIT else "strategy_gain"
    return [
        swap_of(run, runs[role.before][1], metric, comparisons)
        for role, run in runs.values()
        if role.purpose == purpose and role.before in runs
    ]


def payoff_in_words(row: Estimate) -> str:
    if row.metric == "strategy_score":
        return f"scores {number(row).followed_by(' on average')}"
    return f"wins {percent(row).followed_by(' of games')}"


def gain_in_words(swap: Swap) -> str:
    if swap.is_for_score:
        return number(swap.gain).followed_by(" points")
    return as_points(swap.gain).followed_by(" percentage points")


def is_small(gain: float, swap: Swap) -> bool:
    """A score has no natural scale, so it is set against how much scores vary from game to game."""
    row = swap.replaced
    spread = (row.high - row.low) / 4 * row.games**0.5 if swap.is_for_score else 0.5
    return bool(gain < 2 * _SMALL_GAIN * spread)


def exploit_sentence(swap: Swap) -> str:
    name, gain = printable(swap.replaced.of), swap.gain
    fresh = f"A fresh player, trained only against {name},"
    if not gain.games:
        return f"{fresh} finished no game, so it is unknown how well {name} plays."
    if gain.low <= 0:
        most = number(gain).high if swap.is_for_score else as_points(gain).high
        limit = f": at most {with_unit(most, ' points' if swap.is_for_score else ' percentage points')}"
        return f"{fresh} gains nothing measurable in its place{limit * bool(most)}. A stronger one might."
    verdict = f"So {name} can still be outplayed."
    if is_small(gain.high, swap):
        verdict = "That is little, though a stronger player might gain more."
    elif not is_small(gain.low / 2, swap):
        verdict = f"So {name} is far from the best play."
    return f"{fresh} gains {gain_in_words(swap)} in its place. {verdict}"
