import json
from pathlib import Path

import pytest

import simkit
from simkit.contract.complaints import Check
from simkit.loading.finder import installed_games

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))
SCORING = "state.score[seat] += PRIZES[move]"
CHOICE = "return kit.highest(state.hand[state.seat])"
WITH_RESAMPLE = ("    apply=apply,", "    apply=apply, resample=idle,")

BROKEN = [
    ("runs", (SCORING, "state.score[seat] += 6 // move"), "ZeroDivisionError"),
    ("runs", (SCORING, "state.scores[seat] += 1"), "did you mean `score`?"),
    ("runs", ('"{seat} plays {card}.", seat,', '"{seat} plays {card}.",'), "2 blanks"),
    ("bounds", (SCORING, "state.score[seat + 1] += 1"), "no entry 4"),
    ("overflow", (SCORING, "state.luck = state.luck * 1000 + 1"), "`luck` overflowed"),
    ("overflow", ("holds=30", "holds=5"), "pile overflowed"),
    ("overflow", (SCORING, "state.score[seat] += 1 << 40"), "score or column overflowed"),
    ("repeatable", (SCORING, "state.score[seat] += random.randrange(1000)"), "played again"),
    ("repeatable", (SCORING, "CALLS[0] += 1; state.luck = CALLS[0]"), "played again"),
    ("compiled", (SCORING, "state.score[seat] += ((move + 1) << 62) * 4 // (1 << 62)"), "64 bits"),
    (
        "cards",
        ("kit.move_card(state.hand[seat], state.played,", "kit.remove(state.hand[seat],"),
        "deck has 10",
    ),
    ("cards", (SCORING, "state.hand[seat].size += 1"), "changed directly"),
    (
        "legal_moves",
        (
            "for card in range(3):",
            "for card in range(2):",
            CHOICE,
            "return kit.lowest(state.hand[state.seat])",
        ),
        "no legal move",
    ),
    (
        "legal_moves",
        ("if state.hand[state.seat].count[card]:", "for _ in range(state.hand[state.seat].count[card]):"),
        "twice",
    ),
    ("read_only", (CHOICE, f"kit.roll(state.chance, 6); {CHOICE}"), "`player.random`"),
    (
        "read_only",
        ("kit.offer(moves, card)", "kit.offer(moves, card); state.luck += 1"),
        "`legal_moves` changed",
    ),
    ("read_only", (SCORING, "rules.max_turns += 1"), "changed `rules`"),
    ("strategies", (CHOICE, "return 2"), "`basic` gave 2"),
    (
        "resample_keeps",
        (*WITH_RESAMPLE, "    pass", "    kit.swap(state.hand[0], state.hand[1])"),
        "which it can see",
    ),
    ("resample_keeps", (*WITH_RESAMPLE, "    pass", "    kit.clear(state.deck)"), "changed which cards"),
    (
        "resample_keeps",
        (*WITH_RESAMPLE, "    pass", "    kit.move_all(state.hand[1 if seat == 0 else 0], state.deck)"),
        "how many cards",
    ),
    ("resample_redeals", WITH_RESAMPLE, "declared hidden"),
    (
        "no_peeking",
        (
            CHOICE,
            f"if kit.top(state.deck) == 0:\n        return kit.lowest(state.hand[state.seat])\n    {CHOICE}",
        ),
        "`basic` chose",
    ),
    (
        "ends",
        ("kit.highest_score_wins(state, rules)\n        return", "kit.move_all(state.played, state.deck)"),
        "turn cap",
    ),
]


@pytest.mark.parametrize("game", [*installed_games(), *EXAMPLES], ids=lambda game: Path(game).stem)
def test_every_shipped_game_passes(game):
    verification = simkit.verify(game, games=6)
    assert verification
    assert "no_peeking" not in verification.to_dict()["skipped"]
    # In these two, cards that everyone has seen go into a hidden pile.
    assert not verification.to_dict()["unsure"] or Path(game).stem in (
        "trump-the-loser",
        "beggar_my_neighbour",
    )


def test_every_check_has_a_game_that_breaks_it():
    assert {check for check, _, _ in BROKEN} == {check.name.lower() for check in Check}


@pytest.mark.parametrize(("check", "edits", "words"), BROKEN, ids=[f"{c}-{w}" for c, _, w in BROKEN])
def test_a_broken_game_is_caught(game_with, check, edits, words):
    verification = simkit.verify(game_with(*edits), games=2 if check == "ends" else 12)
    assert verification.failed_check == check, verification
    assert words in repr(verification)


def test_a_failure_gives_the_line_the_seed_the_move_and_a_replay(game_with, cli):
    game_with(SCORING, "state.score[seat] += 1 // (state.turns - 3)")
    printed = cli("verify", "game.py", "--seed", 7, code=1).stdout
    assert "game.py, line 43:\n    state.score[seat] += 1 // (state.turns - 3)" in printed
    assert "At move 3 of game 0, with seed 7" in printed
    assert "Turn 2: Seat 2 plays" in printed
    failure = json.loads(cli("verify", "game.py", "--json", code=1).stdout)["failure"]
    assert (failure["check"], failure["move"], len(failure["replay"])) == ("runs", 3, 2)


def test_a_hidden_number_without_resample_says_what_to_add(game_with):
    verification = simkit.verify(game_with("luck: int", 'luck: int = field(seen_by="nobody")'), games=2)
    assert verification
    assert "give the game a `resample" in verification.to_dict()["skipped"]["resample_redeals"]


def test_a_game_is_checked_before_its_first_run_and_after_each_edit(game_with, tmp_path):
    assert simkit.run(game_with(), games=20, out="sound").games_played == 20
    with pytest.raises(simkit.RuleError, match="not played, because it breaks the game contract"):
        simkit.run(game_with(CHOICE, "return 2"), games=20, out="broken")
    assert not (tmp_path / "broken").exists()


def test_a_fault_in_one_game_in_thousands_stops_the_run_at_its_line(game_with):
    game_with(SCORING, "state.score[seat if kit.roll(state.chance, 1_000_000) > 1 else 99] += 1")
    with pytest.raises(simkit.RuleError, match=r"(?s)of game [\d,]+, seed 0.*line 43.*no entry 99"):
        simkit.run("game.py", games=2_000_000, out="run")
