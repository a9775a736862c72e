import pytest

from simkit.errors import InputError
from simkit.runs.replaying import replay_game
from simkit.runs.storage.stored import open_run
from tests.runs.folders import store


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"players": 3, "strategies": ["random", "basic", "basic"], "rotate": True, "seed": 9},
        {"decks": ["tough-luck-2"], "cards": {"7": 0}, "rules": {"scoring": "points", "face_down": "dealer"}},
        {"rules": {"timer": "pass_hands"}, "seconds_per_turn": 7.5},
    ],
)
def test_a_replay_tells_the_stored_game(tmp_path, settings):
    store(tmp_path, {"chunk_games": 7}, games=20, detail=5, **settings)
    run = open_run(tmp_path)
    games, seats = run.table("games"), run.table("seats")
    for game in (0, 5, 19):
        story, rows = replay_game(run, game), seats[seats["game"] == game]
        turns = [line.partition(":")[0] for line in story.lines if line.startswith("Turn ")]
        assert turns == [f"Turn {turn + 1}" for turn in range(games["turns"][game])]
        assert story.result.startswith(f"Seat {rows['win'].argmax() + 1} wins after {len(turns):,} turns")
        assert story.result.endswith(", ".join(map(str, rows["score"])) + ".")


def test_named_games_are_what_their_names_say(tmp_path):
    run = store(tmp_path, rules={"max_turns": 90})
    games = run.table("games")
    turns = games.query("end != 'turn_cap'")["turns"]
    assert replay_game(run, "longest").game == turns.idxmax()
    assert replay_game(run, "shortest").game == turns.idxmin()
    assert replay_game(run, "typical").turns == turns.quantile(0.5, "lower")
    unfinished = replay_game(run, "unfinished")
    assert unfinished.game == (games["end"] == "turn_cap").idxmax()
    assert "cuts the game off after 90 turns" in unfinished.result
    assert unfinished == run.manifest.stories["unfinished"]


@pytest.mark.parametrize(
    ("which", "message"),
    [
        (300, "no game 300"),
        (-1, "no game -1"),
        ("1,000", "no game 1,000"),
        ("longst", "did you mean `longest`"),
        ("unfinished", "every game finished"),
    ],
)
def test_a_game_that_is_not_there_is_refused(reference, which, message):
    with pytest.raises(InputError, match=message):
        replay_game(open_run(reference), which)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda manifest: manifest.scenario.rules.update(face_down=6), "no longer ends as it is stored"),
        (lambda manifest: setattr(manifest.game, "version", 0), "played by version 0"),
    ],
)
def test_another_game_is_never_told_in_its_place(reference, change, message):
    run = open_run(reference)
    change(run.manifest)
    with pytest.raises(InputError, match=message):
        replay_game(run, 0)
