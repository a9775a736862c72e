"""The cells of a sweep: a scenario for every combination of its axes' values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from simkit.errors import DealError, InputError
from simkit.runs.storage.study_manifest import Role
from simkit.scenario.axes import Axis, Vary, cell_label, given_axes, table_axes
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import clipped, layered, written_from
from simkit.scenario.resolve import Draft, find_book, scenario_name
from simkit.studies.shared.trials import Trial

CELL_DETAIL = 2_000


@dataclass(frozen=True)
class Grid:
    name: str
    axes: Sequence[Axis]
    cells: Sequence[Trial]
    base: Trial

    @property
    def scenarios(self) -> list[Scenario]:
        return [cell.scenario for cell in self.cells if cell.scenario]


def lay_out_grid(draft: Draft, vary: Vary) -> Grid:
    """`vary` replaces the scenario's own `[sweep]`. Every cell is checked before any is played."""
    small_sample = written_from({"detail": CELL_DETAIL}, draft.source, Path())
    book = draft.book or find_book(draft.written, draft.source)
    draft = Draft(layered(small_sample, draft.written), draft.source, book)
    own = _cell(draft, {}).scenario
    axes = given_axes(vary) or table_axes(draft.written)
    if not axes:
        raise InputError(
            f"{draft.source}: there is nothing to vary; add a [sweep] table, or give --vary players=2..4."
        )
    keys, cells = [axis.key for axis in axes], []
    for choice in product(*(list(zip(axis.settings, axis.values, strict=True)) for axis in axes)):
        settings, values = (dict(zip(keys, side, strict=True)) for side in zip(*choice, strict=True))
        cells.append(_cell(draft.changed(settings), values))
    if not (playable := [cell for cell in cells if cell.scenario]):
        raise DealError(
            f"{draft.source}: no cell of the sweep can be dealt. "
            f"With {clipped(cells[0].label)}: {cells[0].refusal}"
        )
    unchanged = (cell for cell in playable if own and cell.scenario and _play_alike(own, cell.scenario))
    return Grid(scenario_name(draft.written, book), axes, cells, next(unchanged, playable[0]))


def _cell(draft: Draft, values: dict[str, Any]) -> Trial:
    try:
        return Trial(cell_label(values), Role(), values, draft.resolved())
    except DealError as fault:
        origins = {draft.source, *(setting.origin for setting in draft.written.values())}
        refusal = min((str(fault).removeprefix(f"{origin}: ") for origin in origins), key=len)
        return Trial(cell_label(values), Role(), values, None, refusal)


def _play_alike(one: Scenario, other: Scenario) -> bool:
    return one.to_dict() == replace(other, decks=one.decks).to_dict()
