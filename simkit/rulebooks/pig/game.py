"""Pig, and a player that holds at a fixed total."""

from typing import Any

from simkit import kit

from .rules import Do, Options, State, apply, legal_moves, setup


class Nerve(kit.Group):
    hold_at: int = kit.option(20, "The turn's total at which it holds", min=1, max=1000)


@kit.rule
def basic(state: State, rules: Any, player: Any) -> int:
    would_win = state.score[state.seat] + state.turn_total >= rules.goal
    return Do.HOLD if would_win or state.turn_total >= player.hold_at else Do.ROLL


GAME = kit.Game(
    name="pig",
    title="Pig",
    description="Roll a die as often as you dare, in a race to 100.",
    topic="Dice and luck",
    goal="win",
    default_players=2,
    options=Options,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": kit.Strategy(basic, "Holds at `hold_at`, or as soon as holding would win.", Nerve)},
)
