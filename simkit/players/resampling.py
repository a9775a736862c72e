"""A world that a seat cannot tell from the real one: all that it cannot know is drawn afresh."""

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.rule import large_rule, rule
from simkit.contract.layout import FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Stream, Zone
from simkit.kit.dealing import deal
from simkit.kit.randomness import move_stream, random_word
from simkit.kit.zones import Place, clear, copy_cards

_HIDDEN_IF = {"nobody": "True", "owner": "owner != seat", "others": "owner == seat"}


def why_no_resample(book: Rulebook) -> str | None:
    secrets = [info.name for info in _hidden(book) if not info.holds_cards and info.item is not Stream]
    if secrets and not book.game.resample:
        return (
            f"{book.title} hides `{secrets[0]}`, which is not a place for cards, so simkit cannot "
            "guess at it; give the game a `resample(state, rules, seat, stream)` that draws it afresh"
        )
    return None


def make_redeal(book: Rulebook) -> Function:
    """redeal(state, rules, seat, stream). Dice not yet rolled are as unknown as cards not yet seen."""
    streams = [info for info in book.state.fields if info.item is Stream]
    lines = ["resample(state, rules, seat, stream)"]
    for info in streams:
        lines += _for_each(info, "move_stream({}, random_word(stream))", "True")
    resample = book.game.resample or _pool_and_deal(book)
    names = {"resample": resample, "move_stream": move_stream, "random_word": random_word}
    return generated_rule("redeal", "state, rules, seat, stream", lines, large_rule, **names)


@rule
def _deal_again(place: Place, pool: Zone, stream: Stream) -> None:
    cards = place.size
    clear(place)
    deal(pool, place, cards, stream)


def _pool_and_deal(book: Rulebook) -> Function:
    lines = []
    for statement in ("copy_cards({}, state.scratch)", "deal_again({}, state.scratch, stream)"):
        for info in _hidden(book):
            if info.holds_cards:
                lines += _for_each(info, statement, _HIDDEN_IF[info.declared.seen_by])
    return generated_rule(
        "resample", "state, rules, seat, stream", lines, copy_cards=copy_cards, deal_again=_deal_again
    )


def _hidden(book: Rulebook) -> list[FieldInfo]:
    return [info for info in book.state.fields if info.declared.seen_by != "all"]


def _for_each(info: FieldInfo, statement: str, condition: str) -> list[str]:
    field = f"state.{info.name}"
    if info.row is None:
        return [statement.format(field)]
    length = "rules.players" if info.per_seat else f"len({field})"
    return [f"for owner in range({length}):", f"    if {condition}: {statement.format(f'{field}[owner]')}"]
