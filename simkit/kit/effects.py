"""Carrying out the effects that a card sheet composes from a game's verbs.

Effects reach the rules as a table of steps in `rules.cards`, so changing one compiles nothing.
"""

from collections.abc import Callable, Sequence
from typing import Any

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.integers import require
from simkit.compiler.rule import large_rule, rule
from simkit.contract.attributes import Effect
from simkit.contract.limits import MAX_CHAINED_STEPS
from simkit.contract.rulebook import check_rule
from simkit.contract.state import EffectState, Moves
from simkit.contract.verbs import CHOICE, NO_COUNT, Verb, Vocabulary
from simkit.kit.moves import detail_of, make_move, offer

_ENDLESS_CHAIN = "effects keep setting each other off: this chain of them never ends"


class Verbs(Vocabulary):
    """All that a game's effects can do. Give it to `Game` as `verbs`.

    After `Verb = Verbs(...)`, rules number them as `Verb.DRAW`, and call `Verb.resolve(state, rules)`. That
    carries out the effects that have begun. It returns True once they are done, and False while a player
    has to decide something or if the game is over.

    Args:
        *verbs: Each a `Verb`.
        per: What an amount may be multiplied by, as in `coins 1 per land in hand`. Each is a `Verb` whose
            rule returns a number.
    """

    resolve: Callable[[Any, Any], bool]

    def __init__(self, *verbs: Verb, per: Sequence[Verb] = ()) -> None:
        super().__init__(verbs, per)
        for verb in (*verbs, *per):
            if verb.rule is not None:
                check_rule(verb.rule, verb.reads, [", ".join(["state", "rules", *verb.blanks])])
        self.resolve = _resolver(_performer(verbs), _counter(per))


@rule
def begin_effect(state: EffectState, effect: Effect) -> None:
    """Make `effect` the next thing that `resolve` does in `state`. One that is under way goes on after it."""
    if state._step:
        require(state._interrupted < len(state._resume_at), _ENDLESS_CHAIN)
        state._resume_at[state._interrupted] = state._step
        state._interrupted += 1
    state._step = effect.first_step


@rule
def first_choice(state: EffectState, rules: Any, kind: int) -> int:
    """While `state` is `choosing`, the move of this `kind` for the first effect that `rules` offer."""
    return make_move(kind, rules.cards._amount[state._step])


@rule
def offer_choices(state: EffectState, rules: Any, moves: Moves, kind: int) -> None:
    """While `state` is `choosing`, add to `moves` one of this `kind` for each effect that `rules` offer."""
    branch = state._step
    while branch:
        offer(moves, make_move(kind, rules.cards._amount[branch]))
        branch = rules.cards._operand[branch]


@rule
def take_choice(state: EffectState, rules: Any, move: int) -> None:
    """Settle the choice in `state` by one `move` of those that `rules` offer. Call `resolve` next."""
    branch = state._step
    while branch and rules.cards._amount[branch] != detail_of(move):
        branch = rules.cards._operand[branch]
    require(state.choosing and branch > 0, "that effect is not one of those to choose from")
    state.choosing, state._step = False, rules.cards._next[branch]


def _resolver(perform: Function, count: Function) -> Function:
    @large_rule
    def resolve(state: EffectState, rules: Any) -> bool:
        steps = rules.cards
        while not state.over:
            step = state._step
            if step == 0:
                if state._interrupted == 0:
                    state._steps_taken = 0
                    return True
                state._interrupted -= 1
                state._step = state._resume_at[state._interrupted]
                continue
            state._steps_taken += 1
            require(state._steps_taken <= MAX_CHAINED_STEPS, _ENDLESS_CHAIN)
            if steps._verb[step] == CHOICE:
                state.choosing = True
                return False
            state._step, amount = steps._next[step], steps._amount[step]
            if steps._count[step] != NO_COUNT:
                amount *= count(state, rules, steps._count[step], steps._counted[step])
                if amount == 0:
                    continue
            if perform(state, rules, steps._verb[step], amount, steps._operand[step]):
                return False
        return False

    return resolve


def _performer(verbs: Sequence[Verb]) -> Function:
    """perform(state, rules, verb, amount, operand): whether it left a player to decide."""
    lines = []
    for number, verb in enumerate(verbs):
        if verb.rule:
            # An amount that was multiplied stays within what the rule was written for.
            call = _call(number, verb, f"max(min(amount, {verb.max}), {verb.min})")
            outcome = f"return bool({call})" if verb.asks else f"{call}; return False"
            lines.append(f"if which == {number}: {outcome}")
    parameters = "state, rules, which, amount, operand"
    return generated_rule("perform", parameters, [*lines, "return False"], **_rules_of(verbs))


def _counter(counts: Sequence[Verb]) -> Function:
    lines = [f"if which == {number}: return int({_call(number, verb)})" for number, verb in enumerate(counts)]
    return generated_rule("count", "state, rules, which, operand", [*lines, "return 0"], **_rules_of(counts))


def _call(number: int, verb: Verb, amount: str = "") -> str:
    values = [amount if blank == "n" else "operand" for blank in verb.blanks]
    return f"rule_{number}({', '.join(['state', 'rules', *values])})"


def _rules_of(verbs: Sequence[Verb]) -> dict[str, Any]:
    return {f"rule_{number}": verb.rule for number, verb in enumerate(verbs)}
