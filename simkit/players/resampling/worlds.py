"""The whole of a resample: the game's own, or one that follows from what its state declares."""

from typing import Any

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.integers import require
from simkit.compiler.rule import large_rule, rule
from simkit.contract.complaints import NO_LEGAL_MOVE
from simkit.contract.layout import SHOWN, FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Dice, Moves, Rules, Stream
from simkit.kit.dice import roll_dice
from simkit.kit.memory import EVERYONE
from simkit.kit.randomness import move_stream, random_below, random_word
from simkit.kit.teams import deal_roles, members_of, shuffle_among
from simkit.players.resampling.cards import CARD_RULES, dealing_cards
from simkit.players.resampling.fields import for_each, hidden_fields


def can_be_guessed(info: FieldInfo) -> bool:
    return info.holds_cards or info.item is Dice or info.declared.purpose is not None


def why_no_resample(book: Rulebook) -> str | None:
    secrets = [info.name for info in hidden_fields(book) if not can_be_guessed(info)]
    if secrets and not book.game.resample:
        return (
            f"{book.title} hides `{secrets[0]}`, which is not cards, dice, a side, a role or a sealed move, "
            "so simkit cannot guess at it; give the game a `resample(state, rules, seat, stream)` that draws "
            "it afresh"
        )
    return None


def make_redeal(book: Rulebook) -> Function:
    """redeal(state, rules, seat, stream, plan, moves). It works in `plan` and `moves`, so share neither."""
    if book.game.resample:
        lines = ["resample(state, rules, seat, stream)"]
    else:
        # Sealed moves come last, since they must be legal in the new world.
        lines = [*dealing_cards(book), *_rolling_dice(book), *_dealing_sides_and_roles(book)]
        lines += _choosing_again(book)
    for info in book.state.fields:
        if info.item is Stream:  # dice not yet rolled are as unknown as cards not yet seen
            lines += for_each(info, "move_stream({place}, random_word(stream))", "True")
    rules = (*CARD_RULES, move_stream, random_word, roll_dice, deal_roles, members_of, shuffle_among)
    names: dict[str, Any] = {function.__name__: function for function in rules}
    names |= {"resample": book.game.resample, "choose_again": _move_guesser(book)}
    return generated_rule("redeal", "state, rules, seat, stream, plan, moves", lines, large_rule, **names)


def _rolling_dice(book: Rulebook) -> list[str]:
    pools = (info for info in hidden_fields(book) if info.item is Dice)
    return [
        line
        for info in pools
        for line in for_each(info, "roll_dice({place}, {place}.size, stream)", info.hidden_if)
    ]


def _dealing_sides_and_roles(book: Rulebook) -> list[str]:
    secrets = {info.name: info for info in hidden_fields(book) if info.declared.purpose in ("side", "role")}
    lines = ["sides = roles = 0"]
    for name, info in secrets.items():
        lines += for_each(info, f"{name}s |= 1 << owner", info.hidden_if)
        # Who else has been shown an entry is itself a secret.
        shown = f"state.{SHOWN}{name}[owner]"
        lines += for_each(info, f"{shown} &= 1 << seat", f"{shown} != {EVERYONE}")
    if "role" in secrets and book.roles and book.roles.dealt:
        lines += [
            f"if rules._roles[0] < 0: deal_roles(state, {len(book.role_names)}, roles, stream)",
            "else: shuffle_among(state.role, state.role, roles, stream)",
        ]
    elif "role" in secrets and book.sides:
        # The rules handed them out together, so a role gives its side away, and stays on it.
        lines += ["shuffle_among(state.side, state.role, sides & roles, stream)"]
        lines += [
            f"shuffle_among(state.role, state.role, roles & members_of(state, {side}), stream)"
            for side in range(len(book.side_names))
        ]
        return lines
    elif "role" in secrets:
        lines += ["shuffle_among(state.role, state.role, roles, stream)"]
    return lines + ["shuffle_among(state.side, state.side, sides, stream)"] * ("side" in secrets)


def _choosing_again(book: Rulebook) -> list[str]:
    is_sealed = any(info.declared.purpose == "chosen" for info in book.state.fields)
    return ["choose_again(state, rules, seat, stream, moves)"] * is_sealed


def _move_guesser(book: Rulebook) -> Function:
    legal_moves = book.game.legal_moves

    @rule
    def choose_again(state: Any, rules: Rules, seat: int, stream: Stream, moves: Moves) -> None:
        deciding = state.seat
        for owner in range(rules.players):
            if owner != seat:
                state.chosen[owner] = 0
            if owner != seat and state._have_chosen >> owner & 1:
                state.seat, moves.size = owner, 0
                legal_moves(state, rules, moves)
                require(moves.size > 0, NO_LEGAL_MOVE)
                state.chosen[owner] = moves.move[random_below(stream, moves.size)]
        state.seat = deciding

    return choose_again
