import json
import tomllib
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

import simkit
from simkit.loading.finder import installed_games

SHIPPED = sorted((Path(__file__).parents[2] / "scenarios").rglob("*.toml"))
GAME = 'game = "Tough Luck"\n'


@pytest.fixture(scope="module", params=[None, "tough-luck"])
def validator(request):
    schema = simkit.schema(request.param)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def test_every_shipped_scenario_is_valid():
    assert SHIPPED
    validator_of = cache(lambda game: Draft7Validator(simkit.schema(game)))
    for file in SHIPPED:
        document = tomllib.loads(file.read_text())
        for game in (None, simkit.show(file).scenario.game):
            validator_of(game).validate(document)


@pytest.mark.parametrize("game", installed_games())
def test_every_games_template_is_valid_with_all_its_lines_in_use(game, tmp_path):
    text = simkit.init(game, out=tmp_path / "game.toml").file.read_text(encoding="utf-8")
    validator = Draft7Validator(simkit.schema(game))
    validator.validate(tomllib.loads(text.replace("\n# ", "\n")))
    assert not validator.is_valid({"game": game, "rules": {"no_such_option": 1}})


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("players = 3", "playrs = 3"),
        ("players = 12", "players = 13"),
        ('games = "1M"', 'games = "many"'),
        ("rules.face_down = 6", "rules.face_dwon = 6"),
        ('rules.lead = "any"', 'rules.lead = "all"'),
        ("rules.points.trade = 1", "rules.points.trad = 1"),
        ('rules."points.trade" = 1', 'rules."points.trade" = -1'),
        ("cards.CLEAR = 1", "cards.claer = 1"),
        ("cards.clear = 250", "cards.clear = 251"),
        ('sweep."rules.face_down" = [4]', 'sweep."rules.facedown" = [4]'),
        ('sweep.rules.face_down = "4..6"', "sweep.rules.face_down = [13]"),
        ("targets.seat_gap.max = 0.02", "targets.seatgap.max = 0.02"),
        ("targets.seat_gap.max = 0.02", "targets.seat_gap.most = 0.02"),
        ('tune."cards.clear" = { min = 0, max = 3 }', 'tune."cards.clear" = { min = 0, mx = 3 }'),
        ("tune.players = [2, 3]", "tune.seed = [2, 3]"),
    ],
)
def test_the_schema_agrees_with_the_loader(validator, right, wrong):
    right, wrong = tomllib.loads(GAME + right), tomllib.loads(GAME + wrong)
    validator.validate(right)
    simkit.show(right)
    assert not validator.is_valid(wrong)
    with pytest.raises(simkit.InputError):
        simkit.show(wrong)


def test_init_points_editors_to_the_schema_that_the_command_prints(cli, tmp_path):
    cli("init", "Tough Luck")
    text = (tmp_path / "tough-luck.toml").read_text()
    schema = json.loads((tmp_path / text.splitlines()[0].removeprefix("#:schema ")).read_text())
    assert schema == json.loads(cli("schema", "tough-luck").stdout)
    Draft7Validator(schema).validate(tomllib.loads(text.replace("\n# ", "\n")))
