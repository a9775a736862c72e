"""The fields that hold secrets, and code that goes through their entries."""

from simkit.contract.layout import FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Stream


def hidden_fields(book: Rulebook) -> list[FieldInfo]:
    return [info for info in book.state.fields if info.declared.seen_by != "all" and info.item is not Stream]


def for_each(info: FieldInfo, statement: str, condition: str) -> list[str]:
    field = f"state.{info.name}"
    if info.row is None:
        return [f"if {condition}: {statement.format(place=field)}"]
    length = "rules.players" if info.per_seat else f"len({field})"
    return [
        f"for owner in range({length}):",
        f"    if {condition}: {statement.format(place=f'{field}[owner]')}",
    ]
