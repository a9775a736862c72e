"""A large sheet, most of whose cards have no copies."""

from dataclasses import replace

import pytest

import simkit
from simkit.engine.simulator import Simulator
from simkit.rulebooks.deck_builder import GAME
from simkit.scenario.loading import load_scenario

OWN = list(load_scenario("deck-builder").cards)


@pytest.fixture
def large(write):
    """Settings with 490 spare cards, and any more rows."""

    def settings(*rows):
        spare = (f"spare {n:03},0,action,3,draw 1," for n in range(490))
        sheet = write(
            "spare.csv",
            "\n".join(
                ["card,count,kind,cost,effect,start", "inn,10,action,3,draw 1; actions 2,", *spare, *rows]
            ),
        )
        return {"game": "deck-builder", "decks": ["base", str(sheet)], "cards": {"inn": 10}}

    return settings


def test_it_plays_the_games_of_the_small_sheet_and_says_what_it_left_out(large):
    scenario, small = load_scenario(large()), load_scenario("deck-builder")
    assert scenario.book.sizes == small.book.sizes
    assert Simulator(scenario.table, 0).play(0, 200) == Simulator(small.table, 0).play(0, 200)
    assert "leaves out 490 cards with no copies" in " ".join(scenario.mix.notes)


def test_a_card_stays_if_anything_can_bring_it_in(large):
    rows = (
        "heirloom,0,money,0,coins 1,1",
        "mimic,5,action,3,same as echo,",
        "echo,0,action,3,coins 1 per copy of spare 007 or gain spare 008,",
        "hermit,0,action,3,gain spare 009,",
    )
    named = {"cards": {"spare 001": {"cost": 4}}, "strategies": "money:card=spare 002"}
    kept = [card for card in load_scenario(large(*rows) | named).cards if card not in OWN]
    assert kept == ["spare 001", "spare 002", "spare 007", "spare 008", "heirloom", "mimic", "echo"]


def test_a_study_can_bring_a_card_in_and_its_runs_replay(large, tmp_path):
    study = simkit.sweep(large(), vary={"cards.spare 005": [0, 10]}, games=50, out=tmp_path / "sweep")
    assert study.estimates["variant"].nunique() == 2
    run = simkit.run(large(), games=20, out=tmp_path / "run")
    assert "buys" in str(simkit.replay(run, 3))


def test_a_game_that_does_not_say_what_brings_cards_in_keeps_them_all(large):
    assert len(load_scenario(large() | {"game": replace(GAME, in_play_if=None)}).cards) == 500


def test_only_an_attribute_can_bring_cards_in():
    with pytest.raises(simkit.InputError, match="'stat' is none; did you mean `start`"):
        load_scenario({"game": replace(GAME, in_play_if=["stat"])})
