"""A designer's own file: finding it, and what they are told when it is wrong."""

import pytest

import simkit
from simkit.loading.finder import find_rulebook

SCORING = "state.score[seat] += PRIZES[move]"
# The uncompiled check never reaches this, so only the compiler can object.
SELDOM = "if state.turns > 999:\n        "

MISTAKES = [
    ((SCORING, "state.score[seat] +="), "line 43", "SyntaxError"),
    (("import random", "import randum"), "line 3", "No module named 'randum'"),
    (("luck: int", "luck: str"), "game.py", "`State.luck` must be an int"),
    (("luck: int", "luck: int = 3"), "game.py", "set it in `setup`"),
    (("luck: int", "turns: Zone"), "game.py", "own use for `State.turns`"),
    (("@rule\ndef apply", "def apply"), "line 39", "needs @rule"),
    (("def basic(state, rules, player)", "def basic(state)"), "line 53", "(state, rules, player)"),
    (('{"low": 10', '{"lo": 10'), "game.py", "did you mean `low`?"),
    (("GAME = ", "game = "), "game.py", "`GAME = Game(...)`"),
    (("max_players=4", "players=4"), "game.py", "players"),
    ((SCORING, "state.score[seat] += unmarked(move)"), "line 43", "`unmarked` is called from a rule"),
    (("(1, 2, 3)", "[1, 2, 3]"), "line 43", "make it a tuple"),
    (("(1, 2, 3)", "{0: 1, 1: 2, 2: 3}"), "line 43", "make it a tuple"),
    ((SCORING, f"{SELDOM}state.luck = prize"), "line 44", "`prize` is not defined"),
    ((SCORING, f"{SELDOM}state.luck = state.lock"), "line 44", "no field `lock`"),
    ((SCORING, f"{SELDOM}state.lock = 1"), "line 44", "`lock`"),
    ((SCORING, f"{SELDOM}state.luck = state.score[seat / 2]"), "line 44", "divide with //"),
    ((SCORING, f"{SELDOM}kit.end_turn(state)"), "line 44", "`end_turn`"),
    ((SCORING, f"{SELDOM}kit.draw(state.hand[seat])"), "line 44", "wrong type of value"),
    ((SCORING, f"{SELDOM}seat = 'first'"), "line 4", "`seat` must hold one type"),
    ((SCORING, f"{SELDOM}state.luck = state.played[0]"), "line 44", "`pile.cards[position]`"),
    (
        ("[0]", "[kit.Card('a')]", SCORING, "state.luck = len(CALLS)"),
        "line 43",
        "= len(CALLS)` above the rules",
    ),
    ((SCORING, f"{SELDOM}import math"), "line 44", "cannot be compiled"),
]


@pytest.mark.parametrize(("edits", "place", "advice"), MISTAKES, ids=[advice for *_, advice in MISTAKES])
def test_a_mistake_is_told_in_a_few_lines_at_the_designers_own_line(
    game_with, tmp_path, edits, place, advice
):
    with pytest.raises(simkit.InputError) as refusal:
        simkit.run(game_with(*edits), games=10, out="run")
    message = str(refusal.value)
    assert place in message
    assert advice in message
    assert len(message.splitlines()) <= 4
    assert len(message) < 400
    assert not (tmp_path / "run").exists()


def test_a_scenario_finds_its_game_beside_itself(game_with, write, tmp_path):
    game_with()
    write("scenarios/three.toml", 'game = "../game.py"\nplayers = 3')
    assert simkit.show("scenarios/three.toml").scenario.game == "prizes"
    assert simkit.show(simkit.init("game.py", out="scenarios/new.toml")).scenario.game == "prizes"


def test_an_edit_to_a_module_beside_the_game_takes_effect_at_once(game_with, write):
    game_with("PRIZES = (1, 2, 3)", "from prize_list import PRIZES")
    totals = []
    for prize in (1, 2):
        write("prize_list.py", f"PRIZES = ({prize}, {prize}, {prize})")
        totals.append(simkit.run("game.py", games=5).table("seats").score.sum())
    assert totals == [5 * 19, 5 * 19 * 2]


def test_replay_runs_only_the_file_that_it_is_given_and_only_if_unchanged(game_with, tmp_path):
    run = simkit.run(game_with(), games=5, out="run")
    assert simkit.replay(run, 0, game="game.py").lines[0].startswith("Turn 1: Seat 1 plays")
    game_with("PRIZES = (1, 2, 3)", "PRIZES = (1, 2, 3); open('ran', 'w').close()")
    assert simkit.report(run).html.exists()
    with pytest.raises(simkit.InputError, match=r"--game game\.py"):
        simkit.replay(run, 0)
    assert not (tmp_path / "ran").exists()
    with pytest.raises(simkit.InputError, match="edited since"):
        simkit.replay(run, 0, game="game.py")


def test_a_game_object_can_be_run_verified_and_replayed(game_with):
    game = find_rulebook(game_with()).game
    assert simkit.verify(game, games=2)
    run = simkit.run(game, games=5)
    assert simkit.replay(run, 4, game=game).turns == 19


def test_a_constant_changed_in_a_notebook_takes_effect(game_with):
    game = find_rulebook(game_with("PRIZES = (1, 2, 3)", "PRIZES = (5, 5, 5)")).game
    totals = []
    for prize in (5, 6):
        game.apply.__globals__["PRIZES"] = (prize,) * 3
        totals.append(simkit.run(game, games=1).table("seats").score.sum())
    assert totals == [19 * 5, 19 * 6]


def test_a_rule_may_make_lists_and_arrays_and_keep_a_flag_for_each_seat(game_with):
    scoring = "seen = np.zeros(3); seen[move] = sorted([3, 1])[0]; state.moved[seat] = True; "
    edits = ("import random", "import random, numpy as np", "luck: int", "moved: PerSeat[bool]")
    game_with(*edits, SCORING, scoring + "state.score[seat] += int(seen.sum()) * state.moved[seat]")
    assert simkit.run("game.py", games=3).table("seats").score.sum() == 3 * 19


def test_a_strategy_may_reuse_a_parameter_and_leave_its_last_return_unwritten(game_with):
    search = "for _ in range(2, -1, -1):\n        if state.hand[state.seat].count[_]:\n            return _"
    usual = simkit.run(game_with(), games=20, set={"detail": 0}).table("seats")
    edits = (
        "basic(state, rules, player)",
        "basic(state, _, player)",
        "return kit.highest(state.hand[state.seat])",
    )
    assert simkit.run(game_with(*edits, search), games=20, set={"detail": 0}).table("seats").equals(usual)


def test_a_keyword_only_parameter_is_refused_by_name(game_with):
    with pytest.raises(simkit.InputError, match=r"line \d+:\n.*\n`basic` must take"):
        simkit.show(game_with("basic(state, rules, player)", "basic(state, rules, player, *, k=2)"))
