"""The players that fit any game: search, mistakes, avoiding a move, and strategies from files."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import simkit
from simkit.engine.results import MOVE, OPTIONS, SEAT
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.kit.moves import kind_of, make_move
from simkit.kit.randomness import new_stream
from simkit.players.resampling.worlds import make_redeal
from tests.released.using import PIG_FILE
from tests.rulebooks.tables import assert_compiled_game_is_the_same, play_out, stack, table_of, win_shares

EXAMPLES = Path(__file__).parents[2] / "examples"
PIG = str(PIG_FILE)


def share_against_basic(game, strategy, players, games):
    """The strategy's mean share of the win, seats rotated, and its standard error."""
    table = table_of(game, players=players, strategies=[strategy] + ["basic"] * (players - 1), rotate=True)
    numbers = np.arange(games)
    wins = win_shares(Simulator(table, 0).play(0, games))[numbers % players, numbers]
    share, error = wins.mean(), wins.std(ddof=1) / np.sqrt(games)
    print(f"\n{Path(game).stem}: {strategy} wins {share:.4f} ± {error:.4f} of {games:,} games")
    return share, error


def test_even_a_small_search_beats_basic_at_tough_luck():
    share, error = share_against_basic("tough-luck", "search:worlds=32", 4, 2000)
    assert share > 0.25 + 2 * error


@pytest.mark.slow
def test_search_wins_a_third_of_tough_luck():
    share, _ = share_against_basic("tough-luck", "search:worlds=128", 4, 2500)
    assert share >= 0.33


@pytest.mark.slow
@pytest.mark.parametrize(("game", "games"), [("trump-the-loser", 5000), ("royal-hush", 200)])
def test_search_beats_basic(game, games):
    share, error = share_against_basic(game, "search:worlds=128", 4, games)
    assert share > 0.25 + 4 * error


@pytest.mark.slow
def test_search_does_not_lose_at_pig():
    share, error = share_against_basic("pig", "search:worlds=128", 2, 10_000)
    assert share > 0.5 - 2 * error


@pytest.mark.parametrize("game", ["royal-hush", "tough-luck", "trump-the-loser", "goofspiel"])
def test_search_makes_the_same_move_whatever_is_hidden_from_it(game):
    table = table_of(game, strategies="search:worlds=3")
    redeal, stream = make_redeal(table.book), new_stream(1)
    ordinary = Playthrough(table_of(game), seed=3)
    play, compared = Playthrough(table, seed=3), 0
    for number, _ in enumerate(play_out(ordinary)):
        if ordinary.state.over or number % 4 or not 1 < len(ordinary.legal_moves()) < 7:
            continue
        play.state.records[:] = ordinary.state.records
        twin = play.copy()
        redeal(twin.state, twin.rules, twin.state.seat, stream, table.card_pools.plan.copy(), play._legal)
        assert twin.state.records.tobytes() != play.state.records.tobytes()
        # With so few worlds the move is nearly always `basic`'s, so compare all that it imagined too.
        weighed = [(each.choose(), each.arrays[-2][0].tobytes()) for each in (play, twin)]
        assert weighed[0] == weighed[1]
        compared += 1
        if compared == 4:
            break
    assert compared >= 2


def test_search_plays_the_same_compiled_and_uncompiled():
    table = table_of(
        "tough-luck",
        players=2,
        strategies=["search:worlds=2", "basic:avoid=7,mistakes=0.2"],
        decks=[],
        cards={"5": 4, "7": 4, "9": 4, "clear": 2},
        rules={"face_down": 1},
    )
    play = Playthrough(table, seed=5, game=2)
    assert_compiled_game_is_the_same(play, list(play_out(play)), 5, 2)


def test_mistakes_come_at_the_stated_rate():
    table = table_of("tough-luck", strategies="basic:mistakes=0.3")
    slips = expected = 0
    for game in range(25):
        play, careful = Playthrough(table, game=game), Playthrough(table_of("tough-luck"))
        while not play.state.over:
            careful.state.records[:] = play.state.records
            move = play.choose()
            slips += move != careful.choose()
            expected += 0.3 * (1 - 1 / len(play.legal_moves()))
            play.apply(move)
    assert abs(slips - expected) < 4 * np.sqrt(expected)


def test_no_mistakes_is_the_strategy_itself():
    careful, plain = (
        Simulator(table_of("tough-luck", strategies=s), 0) for s in ("basic:mistakes=0", "basic")
    )
    assert careful.play(0, 500) == plain.play(0, 500)


def test_an_avoided_card_is_played_only_when_nothing_else_is_legal():
    table = table_of("tough-luck", strategies=["basic:avoid=clear", "basic", "basic", "basic"])
    moves = Simulator(table, 0).play_traced(0, 500)[1].moves
    clears = moves[kind_of(moves[:, MOVE]) == table.book.move_names.index("clear")]
    assert set(clears[clears[:, SEAT] == 0, OPTIONS]) == {1}
    assert clears[clears[:, SEAT] == 1, OPTIONS].max() > 1


def test_a_player_who_avoids_a_card_plays_its_next_best():
    play = Playthrough(table_of("tough-luck", strategies="basic:avoid=7"))
    stack(play, play.state.hand[0], "7 9 9 10 12 clear")
    play.state.to_beat = play.table.book.card_names.index("7")
    assert {play.choose() for _ in range(20)} == {make_move(play.table.book.card_names.index("9"), 2)}


def test_a_strategy_from_a_file_plays_and_is_asked_for_by_replay(write, tmp_path):
    shutil.copy(EXAMPLES / "strategies/first_move.py", tmp_path)
    scenario = write("s/mine.toml", f"game = '{PIG}'\nstrategies = ['../first_move.py:whim=0.5', 'basic']")
    run = simkit.run(scenario, games=200)
    assert set(run.table("seats").strategy) == {"first_move.py:whim=0.5", "basic"}
    with pytest.raises(simkit.InputError, match=r"--strategy first_move\.py"):
        simkit.replay(run, 0, game=PIG)
    assert simkit.replay(run, 0, game=PIG, strategies=["first_move.py"]).lines
    write(
        "first_move.py", (tmp_path / "first_move.py").read_text().replace("move[0]", "move[moves.size - 1]")
    )
    with pytest.raises(simkit.InputError, match="edited since"):
        simkit.replay(run, 0, game=PIG, strategies=["first_move.py"])
    with pytest.raises(simkit.InputError, match="other code"):
        simkit.run(scenario, games=300, out=run.folder)


def test_a_strategy_file_that_peeks_is_not_played(write):
    write(
        "cheat.py",
        """from simkit.kit import rule, top

@rule
def cheat(state, rules, player, moves):
    return moves.move[top(state.face_down[state.seat]) % moves.size]

STRATEGY = cheat
""",
    )
    with pytest.raises(simkit.RuleError, match="no strategy peeks"):
        simkit.run("tough-luck", games=10, set={"strategies": "cheat.py"})


@pytest.mark.parametrize(
    "game", ["tough-luck", "trump-the-loser", pytest.param("royal-hush", marks=pytest.mark.slow)]
)
def test_a_player_can_avoid_any_card_without_upsetting_its_strategy(game):
    for card in {move.card for move in table_of(game).book.moves if move.card}:
        assert Simulator(table_of(game, strategies=f"basic:avoid={card}"), 0).play(0, 500).winners.any()
