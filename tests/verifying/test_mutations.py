"""`make mutations`: of planted mistakes that change the rows, how many stop a run at their line?"""

from collections import Counter
from functools import partial
from itertools import islice
from unittest.mock import patch

import numpy as np
import pytest

import simkit
from simkit.compiler import rule
from simkit.contract import layout, views
from simkit.engine import faults, watchdog
from simkit.engine.stepping import Playthrough
from simkit.scenario.loading import load_scenario
from tests.verifying.mutations import ONE_IN, mutations

MISTAKES, GAMES_COMPARED = 200, 4


def as_a_kernel_would_store(value, cells, name):
    return int(value) if np.isfinite(value) else -1


def unchecked_rows(file):
    """Played with no check at all, which shows whether a mistake matters. A crash or a hang does."""
    with (
        patch.object(rule, "guard", lambda function: None),
        patch.object(layout, "players_field", lambda names: None),
        patch.object(views, "_checked", as_a_kernel_would_store),
    ):
        table, rows = load_scenario(file).table, []
        try:
            for game in range(GAMES_COMPARED):
                play = Playthrough(table, 0, game)
                watchdog.run_uncompiled(partial(list, iter(partial(move_unrefereed, play), True)), seconds=1)
                stored = ("turns", "winners", "score", *(info.name for info in table.book.game_columns))
                rows.append([play.state.records[name].ravel()[: table.players].tolist() for name in stored])
        except Exception as error:
            return repr(error)
        return rows


def move_unrefereed(play):
    play._legal.size = 0
    play.call(play.game.legal_moves, play._legal)
    player = views.view(play.players, play.state.seat)
    play.apply(play.call(play.table.decide, player, play._legal, play.arrays, None))
    return play.state.over


def changes_the_rows(mutation, folder):
    rows = []
    for version in (mutation, mutation.as_meant()):
        (file := folder / "unchecked.py").write_text(version.source(one_in=2)[0])
        rows.append(unchecked_rows(file))
    return rows[0] != rows[1] and isinstance(rows[1], list)  # even as meant, the line may break the game


def outcome(mutation, folder):
    source, line = mutation.source()
    (file := folder / "mutant.py").write_text(source)
    try:
        simkit.run(file, games=5 * ONE_IN, set={"detail": 0}, out=folder / "run", overwrite=True)
    except simkit.RuleError as fault:
        return "caught" if f"mutant.py, line {line}:" in str(fault) else "stopped at another line"
    return "escaped"


@pytest.mark.slow
def test_at_least_95_percent_of_planted_mistakes_are_caught_at_their_line(tmp_path, monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_FOR_A_RULE", 1.5)
    monkeypatch.setattr(faults, "_SECONDS_FOR_A_RULE", 0.75)
    outcomes = Counter()
    for mutation in islice((m for m in mutations(0) if changes_the_rows(m, tmp_path)), MISTAKES):
        outcomes[mutation.kind, mutation.rare, found := outcome(mutation, tmp_path)] += 1
        print("." if found == "caught" else f"\n{found}: {mutation}\n", end="", flush=True)
    print()
    for (kind, rare, found), count in sorted(outcomes.items()):
        print(f"{kind}{', rare' * rare}: {count} {found}")
    assert sum(count for (*_, found), count in outcomes.items() if found == "caught") >= 0.95 * MISTAKES
