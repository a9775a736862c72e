"""What decides play beyond a scenario's settings and the text of its files.

A value may come from the environment, a database, a package's data or a file that `prepare` reads. So the
values themselves are digested. simkit's own games have none but those in their source.
"""

from pathlib import Path
from typing import Any

from simkit.contract.options import option_values
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Rules
from simkit.engine.table import Table
from simkit.loading.constants import (
    FINGERPRINT,
    constants_by_name,
    constants_of,
    is_designers,
    portable,
    readable,
    shortened,
)
from simkit.loading.source_files import digests_within
from simkit.source_tree import digest_of


def constants_at(table: Table) -> list[str]:
    """Those that the game's rules and the strategy files name, whatever the settings."""
    lines = constants_of(table.book.rule_functions().values(), table.book.file)
    files = {player.file: player.agent.script for player in table.lineup if player.file}
    return lines + sorted(line for file, choose in files.items() for line in constants_of([choose], file))


def values_digest(table: Table) -> str:
    """Empty where no code of a designer's plays."""
    book, lines = table.book, constants_at(table)
    if any(map(is_designers, book.rule_functions().values())):
        rules = table.rules[0]
        prepared = _prepared(book)
        lines += [
            f"{name} {_spelt(rules[name])}" for name in sorted({*prepared, "copies", "deck", "max_turns"})
        ]
        lines += [f"{info.name} {info.declared.length}" for info in book.state.fields if info.declared.length]
        lines += [ascii((book.card_names, book.move_names))]
        lines += [ascii(uses) for uses in book.card_details.items()]
    for player in table.lineup:
        if player.agent.script and is_designers(player.agent.script):
            lines.append(f"{player.name} {portable(sorted(option_values(player.parameters).items()))}")
    return digest_of(line.encode(errors="backslashreplace") for line in lines) if lines else ""


def ingredients(table: Table) -> dict[str, dict[str, str]]:
    """What the digests were taken of, by name, so that a comparison can say what differs.

    The game's are under "", what `prepare` sets under "prepare", and a strategy's under its file's name.
    """
    book, found = table.book, {}
    if any(map(is_designers, book.rule_functions().values())):
        rules = table.rules[0]
        found[""] = _ingredients(list(book.rule_functions().values()), book.file, book.digest)
        found["prepare"] = {
            name: shortened(_spelt(field)) if (field := rules[name]).dtype.names else readable(field)
            for name in _prepared(book)
        }
    for player in table.lineup:
        if player.file and player.name not in found:
            found[player.name] = _ingredients([player.agent.script], player.file, player.digest)
    return found


def _prepared(book: Rulebook) -> list[str]:
    """The fields of the rules that `prepare` may set. Attributes are settings, and are stored as such."""
    given = {*Rules.__annotations__, *["cards"] * book.reads_sheets}
    return [info.name for info in book.rules.fields if info.name not in given]


def _ingredients(rules: list[Any], file: Path | None, digest: str) -> dict[str, str]:
    files = digests_within(file, digest) if file else {}
    return {name: FINGERPRINT + each[:8] for name, each in files.items()} | constants_by_name(rules, file)


def _spelt(field: Any) -> str:
    """Zones and piles by their cards alone, since how they are stored may change."""
    if not field.dtype.names:
        return str(portable(field))
    if field.shape:
        return ";".join(map(_spelt, field))
    if "cards" in field.dtype.names:
        return _spelt(field["cards"][: field["size"]])
    return _spelt(field["count"]) if "count" in field.dtype.names else ""
