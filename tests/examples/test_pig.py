from pathlib import Path

from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from tests.rulebooks.tables import assert_mean_matches, table_of, win_shares

PIG = Path(__file__).parents[2] / "examples" / "pig.py"
ROLL, HOLD = range(2)


def test_it_takes_under_80_lines():
    assert len(PIG.read_text().splitlines()) < 80


def test_the_first_player_wins_the_published_share():
    # Neller's exact figure, to four places: nifty.stanford.edu/2010/neller-pig
    results = Simulator(table_of(str(PIG)), 0).play(0, 1_000_000)
    assert_mean_matches("the first player's share", win_shares(results)[0], 0.5347, 0)


def test_basic_holds_at_its_parameter_or_to_win():
    def choice(score, turn_total):
        play = Playthrough(table_of(str(PIG), strategies="basic:hold_at=25", rules={"goal": 50}))
        play.state.score[0], play.state.turn_total = score, turn_total
        assert play.legal_moves() == [ROLL, HOLD]
        return play.choose()

    assert [choice(0, 24), choice(0, 25), choice(45, 4), choice(45, 5)] == [ROLL, HOLD, ROLL, HOLD]
