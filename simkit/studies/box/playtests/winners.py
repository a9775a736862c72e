"""Who won a playtest: a seat, a side, or in a game without rivals whether the table did."""

import re
from collections.abc import Mapping

from simkit.contract.rulebook import Rulebook
from simkit.loading.names import name_meant
from simkit.plurals import counted
from simkit.scenario.deck_lists.rows import Row
from simkit.scenario.deck_lists.words import count_in
from simkit.scenario.reading.written import quoted
from simkit.studies.box.playtests.records import LOST, WON

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_SEAT = re.compile(r"(?:seat|player|p|s)? ?#?(\d{1,3})(?:st|nd|rd|th|\.)?(?: (?:seat|player))?")
_RESULTS = {
    **dict.fromkeys(["won", "win", "w", "yes", "y", "true", "1", "players", "table", "victory"], WON),
    **dict.fromkeys(["lost", "loss", "lose", "l", "no", "n", "false", "0", "game", "defeat"], LOST),
}


def read_winners(players: Mapping[Row, int], column: int, book: Rulebook) -> tuple[dict[Row, str], list[str]]:
    """By row, with notes. Seats count from 1, as people count them, unless the column has a 0."""
    winners, seats, unknown, notes = {}, {}, [], []
    for row, count in players.items():
        if not (text := " ".join(row.at(column).casefold().split())):
            continue
        if count == 1 or book.game.cooperative:
            winner = _RESULTS.get(text)
        elif not (winner := name_meant(text, book.side_names)) and (found := _seat_in(text, count)):
            seats[row] = found
            continue
        if winner:
            winners[row] = winner
        else:
            unknown.append(row)
    from_zero = next((row for row, (seat, is_number) in seats.items() if is_number and not seat), None)
    if from_zero:
        notes.append(f"Row {from_zero.number} has seat 0, so the sheet's seats were taken to count from 0.")
    for row, (seat, is_number) in seats.items():
        winners[row] = str(seat := seat - (not (from_zero and is_number)))
        if seat >= players[row]:
            counting = f", counting from 0 as row {from_zero.number} does" if from_zero else ""
            raise row.fault(
                f"the winner is {quoted(row.at(column))}, "
                f"but {players[row]} players have no such seat{counting}."
            )
    if unknown:
        wanted = (
            "`won` or `lost`" if book.game.cooperative else "one seat" + " or side" * bool(book.side_names)
        )
        notes.append(
            f"The winner was left out of {counted(len(unknown), 'game')}, where it is not {wanted}, "
            f"such as {quoted(unknown[0].at(column))} in row {unknown[0].number}."
        )
    return winners, notes


def _seat_in(text: str, players: int) -> tuple[int, bool] | None:
    """And whether it is a plain number: `first` is the first seat however the sheet counts."""
    word = text.removesuffix(" player").removesuffix(" seat")
    if word in (*_ORDINALS, "last"):
        return players if word == "last" else _ORDINALS.index(word) + 1, False
    if found := _SEAT.fullmatch(text):
        return int(found[1]), not word.endswith(("st", "nd", "rd", "th"))
    return None if (number := count_in(text)) is None else (number, True)
