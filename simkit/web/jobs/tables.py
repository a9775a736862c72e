"""A match as the page draws it. Everything here comes from one seat's view, unless there is no seat."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

from simkit.analysis.hints import Hint, hint_for
from simkit.api.matches import Match
from simkit.contract.layout import FieldInfo
from simkit.contract.state import Dice, PerCard, Pile
from simkit.engine.columns import standing_of
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.scenario.model import Scenario
from simkit.scenario.sheets.cells import cell_text
from simkit.web.jobs.idle_counters import Idle, idle_counters, leave_out


class ShownMatch(Match):
    @property
    def scenario(self) -> Scenario:
        return self._scenario

    @property
    def moves_made(self) -> int:
        return len(self._play.history) - 1

    @cached_property
    def _idle(self) -> Idle:
        return idle_counters(self.scenario)

    def make(self, code: int) -> None:
        """A move as a trace records it."""
        self._play.apply(code)

    def table_at(self, step: int, seat: int | None) -> dict[str, Any]:
        """As it was after so many moves."""
        history = self._play.history
        self._play.history = history[: step + 1]
        try:
            view, result = self.view(seat), self.result
        finally:
            self._play.history = history
        for fields in (view["table"], *view["seats"]):
            for info in self.scenario.book.state.fields:
                if info.declared.memo and info.declared.seen_by == "nobody":  # mere bookkeeping
                    fields.pop(info.name, None)
        leave_out(self._idle, view)
        return view | {"result": result and asdict(result)}

    def heard(self, seat: int | None) -> list[list[str]]:
        """The sentences of the set-up, and of each move."""
        return [play.told if seat is None else play.heard[seat - 1] for play in self._play.history]

    def movers(self) -> list[int]:
        return [play.state.seat + 1 for play in self._play.history[:-1]]

    def standings(self) -> list[list[float | None]]:
        """By step and seat. Higher is better, and a seat that is out has none."""
        standing, seats = standing_of(self.scenario.book), range(self.players)
        return self._play.guarded(
            lambda: [
                [None if play.state.out[seat] else float(play.call(standing, seat)) for seat in seats]
                for play in self._play.history
            ]
        )

    def choices(self) -> list[dict[str, Any]]:
        """The legal moves, each with any cards that it uses."""
        book, found = self.scenario.book, []
        for words, code in self._play.legal_moves().items():
            kind, details = book.moves[kind_of(code)], (detail_of(code), extra_of(code))
            cards = [book.card_names.index(kind.card)] if kind.card else []
            cards += [details[place] for place in book.card_details.get(kind.name, ())]
            labels = [book.card_labels[card] for card in cards if 0 <= card < len(book.card_labels)]
            found.append({"words": words, "kind": kind.name, "cards": labels})
        return found

    def hint(self, adviser: Scenario) -> Hint:
        return self._play.guarded(lambda: hint_for(self._play.now, self._play.legal_moves(), adviser.table))

    def legend(self) -> dict[str, Any]:
        """What anyone may know: how each field is drawn, and what is printed on each card."""
        book, values = self.scenario.book, self.scenario.attributes
        faces = {
            label: {
                "description": card.description,
                "attributes": [
                    {"name": name, "type": info.type, "text": cell_text(value)}
                    for name, info in book.attributes.items()
                    if (value := values[card.name][name]) not in (None, "", []) and value is not False
                ],
            }
            for card, label in zip(book.cards, book.card_labels, strict=True)
        }
        return {
            "title": book.title,
            "fields": {info.name: _drawn_as(info) for info in book.state.fields},
            "faces": faces,
            "cooperative": book.game.cooperative,
        }


def _drawn_as(info: FieldInfo) -> dict[str, Any]:
    means = info.declared.means
    kind = (
        "pile"
        if info.item is Pile
        else "zone"
        if info.lists_cards
        else "dice"
        if info.item is Dice
        else "counter"
    )
    return {
        "kind": kind,
        "row": "cards" if info.row is PerCard else "list" if info.row and not info.per_seat else None,
        "means": means if isinstance(means, str) else None,
        "description": info.declared.description or "",
    }
