"""`new-game --sheet`: a game that fits a designer's sheet."""

from pathlib import Path

from simkit.contract.limits import MAX_CARDS, MAX_COPIES
from simkit.errors import InputError
from simkit.loading.new_game.declaring import SheetColumns
from simkit.loading.new_game.scaffolding import write_sheet_game
from simkit.scenario.card_names import CardNames
from simkit.scenario.deck_lists.reading import read_once
from simkit.scenario.deck_lists.selection import split_selection
from simkit.scenario.reading.spelling import local_path
from simkit.scenario.reading.written import clipped
from simkit.scenario.sheets.card_rows import CardSheet
from simkit.scenario.sheets.inference import fit_columns
from simkit.scenario.sheets.reading import read_card_sheet


def write_game_for_sheet(name: str, sheet: str, folder: Path) -> tuple[Path, CardSheet, SheetColumns]:
    """The sheet is first read as the game will read it, so that no game is written that cannot be played."""
    sheet = local_path(sheet, folder)
    file, selection = split_selection(sheet)
    columns = read_once(folder / file, selection, lambda data: fit_columns(data, selection))
    cards = read_card_sheet(folder / file, columns.attributes, CardNames.of(name, ()), True, selection)
    if (total := sum(cards.copies.values())) > MAX_CARDS:
        raise InputError(
            f"{file} has {total:,} cards; the limit is {MAX_CARDS:,}. `#where=` reads only some rows."
        )
    for card, copies in cards.copies.items():
        if copies > MAX_COPIES:
            raise InputError(f"{file} has {copies:,} copies of `{clipped(card)}`; the limit is {MAX_COPIES}.")
    return write_sheet_game(name, sheet, columns, folder), cards, columns
