"""`simkit games`: the list by topic, and what one game declares."""

import json
from dataclasses import replace
from itertools import groupby

import pytest

import simkit
from simkit.api.descriptions import GameList
from simkit.cli import description_views
from simkit.rulebooks import pig
from tests.engine import spies


def test_games_are_grouped_by_topic_in_every_form(cli):
    listed = json.loads(cli("games", "--json").stdout)["games"]
    pairs = [[game["topic"], game["game"]] for game in listed]
    topics = [topic for topic, _ in groupby(topic for topic, _ in pairs)]
    assert len(topics) == len(set(topics))
    assert ["Dice and luck", "pig"] in pairs
    assert simkit.games().games[["topic", "game"]].to_numpy().tolist() == pairs
    printed = cli("games").stdout
    assert printed.index("Dice and luck") < printed.index("\nyacht ") < printed.index("Solo and cooperative")


def test_games_with_no_topic_come_last(capsys):
    games = [
        replace(spies.GAME, name=name, topic=topic) for name, topic in [("a", ""), ("b", "Zoo"), ("c", "art")]
    ]
    listed = GameList([simkit.games(game) for game in games], [])
    assert list(listed.games["game"]) == ["c", "b", "a"]
    description_views.game_list(listed)
    printed = capsys.readouterr().out
    assert printed.index("Zoo") < printed.index("Other games") < printed.index("\na ")


def test_a_game_shows_its_sides_roles_and_moves(cli):
    printed = cli("games", spies.__file__).stdout
    assert "Secret sides: guards, spies" in printed
    assert "secret role is one of: agent, chief, mole" in printed
    assert "give {card} to {seat}" in printed
    assert 'vote for {word}, with one of "guards", "spies"' in printed
    facts = json.loads(cli("games", spies.__file__, "--json").stdout)
    assert (facts["sides"], facts["secret_sides"], facts["goal"]) == (["guards", "spies"], True, "win")
    assert simkit.games(spies.GAME).moves.set_index("move").loc["rob", "reads"] == "rob"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "Goal: to win"),
        ({"goal": "score"}, "Goal: the highest score"),
        ({"goal": "score", "low_score_wins": True}, "Goal: the lowest score"),
        ({"goal": "not_last"}, "Goal: not to come last"),
        ({"cooperative": True}, "everyone wins or loses together"),
    ],
)
def test_a_game_shows_its_goal(changes, words, capsys):
    description_views.game(simkit.games(replace(pig.GAME, **changes)))
    printed = capsys.readouterr().out
    assert words in printed
    assert "ides" not in printed.partition("Options")[0]


def test_a_long_list_of_words_is_counted(cli):
    assert "with one of 461 words such as" in cli("games", "yacht").stdout
