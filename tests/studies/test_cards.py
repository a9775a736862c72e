import json
from pathlib import Path

import pandas as pd
import pytest

import simkit
from simkit.scenario.loading import load_scenario
from simkit.studies.cards.estimates import read_cards
from simkit.studies.cards.findings import cards_findings
from simkit.studies.cards.report import cards_sections
from simkit.studies.cards.trials import card_trials
from simkit.studies.shared.stored import open_stored

GAME = str(Path(__file__).with_name("planted_cards.py"))

pytestmark = pytest.mark.usefixtures("write")


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return simkit.cards(GAME, games=6000, out=tmp_path_factory.mktemp("cards") / "study")


def row(frame, metric, of="", variant="unchanged deck"):
    (found,) = frame[(frame.metric == metric) & (frame.of == of) & (frame.variant == variant)].itertuples()
    return found


def test_an_overpowered_card_tops_the_list(planted):
    facts = planted.to_dict()
    assert facts["ranking"][0] == facts["dominant"][0] == "crown"
    assert planted.findings[0].startswith("Of 5 cards, 2 need a change and 3 can stay. Weaken “crown”.")


def test_a_blank_is_dead_but_a_forced_card_and_one_with_no_move_are_not(planted):
    assert planted.to_dict()["dead"] == ["blank"]
    assert row(planted.estimates, "move_value", "toll").estimate == pytest.approx(0, abs=1e-12)
    advice = planted.to_dict()["advice"]
    assert advice["blank"]["advice"] == "Give it more to do, or cut it."
    assert advice["toll"]["action"] == advice["<i>charm"]["action"] == "keep"
    assert all(each["reason"] for each in advice.values()) and len(advice) == 5


def test_move_value_is_the_paired_loss_of_the_restricted_seat(planted):
    def wins(**settings):
        seats = pd.read_parquet(simkit.run(GAME, games=6000, set=settings).folder / "seats")
        return seats[seats.seat == seats.game % 3].set_index("game").win

    losses = wins() - wins(strategies="basic:without=coin,basic,basic", rotate=True)
    found = row(planted.estimates, "move_value", "coin")
    assert found.estimate == pytest.approx(losses.mean())
    assert found.low > 0
    assert (found.high - found.low) / 2 == pytest.approx(1.96 * losses.sem(), rel=0.02)


def test_copies_are_compared_with_the_unchanged_deck(planted):
    assert {"one more coin", "one fewer coin", "no coin", "no crown"} <= set(planted.differences.variant)
    assert "one fewer crown" not in set(planted.differences.variant)
    before, after = (row(planted.estimates, "seat_gap", variant=v) for v in ("unchanged deck", "no crown"))
    change = row(planted.differences, "seat_gap", variant="no crown")
    assert change.estimate == pytest.approx(after.estimate - before.estimate)


def test_a_move_that_pays_less_than_an_easier_one_is_flagged(planted):
    assert planted.to_dict()["underpaid"] == {}
    swapped = simkit.cards(GAME, games=500, set={"rules.crown": 1})
    assert swapped.to_dict()["underpaid"] == {"crown": ["coin"]}


def test_a_solo_game_prices_cards_and_calls_none_dominant(cli):
    found = json.loads(cli("cards", GAME, "--set", "players=1", "--games", 3000, "--json").stdout)
    assert (found["ranking"][0], found["dead"], found["dominant"]) == ("crown", ["blank"], [])


def test_too_few_games_call_nothing_dead_and_decks_that_cannot_be_dealt_are_listed():
    result = simkit.cards(GAME, games=3, set={"cards.coin": 0, "players": 4})
    assert result.to_dict()["dead"] == []
    assert "too few cards" in result.markdown.read_text("utf-8")


def test_the_findings_own_up_to_games_that_were_cut_off():
    result = simkit.cards(GAME, games=20, set={"rules.max_turns": 1})
    assert "Every game was cut off" in result.findings[-2]
    assert "keep" not in {advice["action"] for advice in result.to_dict()["advice"].values()}


def test_names_stay_text(planted):
    page = planted.html.read_text("utf-8")
    assert "&lt;i&gt;charm" in page and "<i>charm" not in page


@pytest.mark.parametrize("kept", [0, 1, 4])
def test_a_partial_study_claims_only_what_was_played(planted, kept):
    study = open_stored(planted.folder)
    del study.manifest.variants[kept:]
    cards = read_cards(study)
    assert [card.name for card in cards.cards if card.dead] == (["blank"] if kept == 4 else [])
    assert cards_findings(cards)
    assert bool(cards_sections(cards)) == bool(kept)


def test_a_game_with_more_cards_gets_fewer_games_a_run():
    few, many = (card_trials(load_scenario(game)) for game in (GAME, "royal-hush"))
    assert few[0].scenario.games > many[0].scenario.games
    assert len({trial.label for trial in many}) == len(many)
