"""The ways in: a scenario from a file, a game's name, a dict or another scenario."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.contract.game import Game
from simkit.contract.limits import MAX_GAMES
from simkit.errors import DealError, InputError, suggest
from simkit.loading.finder import installed_games
from simkit.loading.names import name_meant
from simkit.loading.source_files import is_source_file
from simkit.scenario.axes import table_axes
from simkit.scenario.model import Scenario
from simkit.scenario.reading.overrides import Overrides, read_overrides
from simkit.scenario.reading.spelling import local_path, whole_number_in
from simkit.scenario.reading.toml_files import read_scenario_file, with_bases
from simkit.scenario.reading.written import Written, clipped, layered, quoted, written_from
from simkit.scenario.resolve import Draft
from simkit.scenario.space import read_space

Source = str | os.PathLike[str] | Mapping[str, Any] | Scenario | Game


def load_scenario(
    source: Source, *, set: Overrides = (), games: int | str | None = None, seed: int | str | None = None
) -> Scenario:
    """`set` overrides the source, and `games` and `seed` override both."""
    changes = _changes(set, games, seed)
    if isinstance(source, Scenario) and not changes:
        return source
    draft = _draft(source).changed(changes)
    scenario = draft.resolved()
    draft = replace(draft, book=scenario.book)
    _check_sweep_table(draft)
    read_space(draft, scenario)
    return scenario


def load_draft(
    source: Source, *, set: Overrides = (), games: int | str | None = None, seed: int | str | None = None
) -> Draft:
    return _draft(source).changed(_changes(set, games, seed))


def vary(scenario: Scenario, changes: Overrides) -> Scenario:
    """The scenario as if it had been written with these changes, so that defaults follow them."""
    return _draft(scenario).changed(read_overrides(changes)).resolved()


def count_of_games(flag: str, value: int | str | None) -> int | None:
    """A number of games given with one of a command's own options."""
    given = _option(flag.removeprefix("--"), value)
    return next((setting.whole_number(1, MAX_GAMES) for setting in given.values()), None)


def names_a_game(source: object) -> bool:
    """A game's exact name wins over a file of that name, and the file over any other spelling."""
    if not isinstance(source, str):
        return False
    meant = name_meant(source, installed_games())
    return meant == source or (meant is not None and not os.path.isfile(source))  # noqa: PTH113 (never raises)


def _check_sweep_table(draft: Draft) -> None:
    """Each value alone, since a command that does not sweep has no need of the cells."""
    for axis in table_axes(draft.written):
        for setting in axis.settings:
            with suppress(DealError):
                draft.changed({axis.key: setting}).resolved()


def _draft(source: Source) -> Draft:
    if not isinstance(source, Scenario):
        return Draft(*_read(source))
    written = source.written or written_from(source.to_dict(), source.name, Path.cwd())
    return Draft(written, source.name, source.book)


def _changes(set: Overrides, games: int | str | None, seed: int | str | None) -> Written:
    return layered(read_overrides(set), _option("games", games), _option("seed", seed))


def _option(key: str, value: int | str | None) -> Written:
    if value is None:
        return {}
    if isinstance(value, str):
        value = value if (count := whole_number_in(value, "games")) is None else count
    return written_from({key: value}, f"--{key}", Path())


def _read(source: object) -> tuple[Written, str]:
    if isinstance(source, Mapping):
        return with_bases(source, "the scenario", Path()), "the scenario"
    if isinstance(source, Game):
        return written_from({"game": source}, source.name, Path()), source.name
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a scenario is a file, a game's name or a dict, not {quoted(source)}.")
    name = local_path(os.fspath(source), Path())
    if names_a_game(source) or is_source_file(name):
        return written_from({"game": name}, name, Path()), name
    path = Path(name)
    if str(source) == path.stem and not os.path.lexists(path):
        known = installed_games() + sorted(f.name for kind in ("*.toml", "*.py") for f in Path().glob(kind))
        raise InputError(
            f"`{clipped(path.name)}` is neither a game nor a scenario file; {suggest(path.name, known)}"
        )
    return read_scenario_file(path), str(path)
