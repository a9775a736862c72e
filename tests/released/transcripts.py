"""What each game and player does with one seed: a game in words, and digests of the stored rows."""

import hashlib
import json
from collections import defaultdict

import simkit
from tests.released.using import HERE

TABLES = ("games", "seats", "moves", "detail_games", "detail_seats")
BEFORE_DIGESTS = "\n\nDigests of the columns:\n"
SEARCHED = ("tough-luck", "trump-the-loser", "royal-hush")  # `search` costs each game a second kernel
_SEARCH = "search:worlds=4"
_LINES_AT_EACH_END = 15


def _players(*names):
    return {name.partition(":")[0]: {"strategies": name} for name in names}


def _built_in(avoided, house_rules):
    return {
        **_players("basic", "random", _SEARCH),
        "mistakes": {"strategies": "basic:mistakes=0.2"},
        "avoid": {"strategies": f"basic:avoid={avoided}"},
        "mixed": {"strategies": ["basic", "random", "basic:mistakes=0.5", "basic"], "rotate": True},
        "house-rules": house_rules,
    }


_TABLES_OF = {
    "tough-luck": _built_in(
        "clear",
        {
            "decks": "tough-luck-2",
            "rules.scoring": "points",
            "rules.timer": "pass_hands",
            "rules.steady_pace": True,
        },
    )
    | {"timer": {"rules.timer": "pass_hands"}},
    "trump-the-loser": _built_in("take", {"rules.hand_size": 5, "rules.must_play": False}),
    "royal-hush": _built_in("wild", {"rules.start_coins": 8, "strategies": "basic:hold=3"}),
    "goofspiel": _players("basic", "match", "random"),
    "kuhn-poker": _players("basic", "random"),
    "leduc-poker": _players("basic", "random"),
    "liars-dice": _players("basic", "random"),
    "shut-the-box": _players("basic", "random"),
    "yacht": _players("basic", "random"),
    "pig": _players("basic", "random"),
    "werewolf": {**_players("basic", "random"), "seer": {"rules.seer": True}},
    "hold-the-gates": _players("basic", "random"),
    "pig.py": _players(_SEARCH),
    "starter.py": _players("basic", "random", _SEARCH),
    "whist.py": _players("random"),  # these two have no strategy of their own
    "beggar_my_neighbour.py": _players("random"),
    "whist": _players("basic"),  # its own tests hold `random` to the transcript of whist.py
    "hearts": _players("basic", "random"),
    "crazy-eights": _players("basic", "random"),
    "palace": _players("basic", "random"),
    "deck-builder": {
        **_players("basic", "money:card=library"),
        "random": {"strategies": "random", "decks": ["base", "trades"]},
    },
}
CASES = {
    f"{game.removesuffix('.py')}/{table}": (game, settings)
    for game, tables in _TABLES_OF.items()
    for table, settings in tables.items()
}


def file_of(case):
    return HERE / "transcripts" / f"{case}.txt"


def play(case, folder, engine="auto"):
    """The run and its transcript. Only some games are traced, since the others take another kernel."""
    game, settings = CASES[case]
    file = HERE / "0.1.0" / "inputs" / game if game.endswith(".py") else None
    games, detail = (6, 3) if settings.get("strategies") == _SEARCH else (300, 50)
    run = simkit.run(
        file or game, set={**settings, "detail": detail}, games=games, seed=7, out=folder, engine=engine
    )
    story = simkit.replay(folder, 1, game=file)
    heading = f"{game} {json.dumps(settings)}: game 1 of {games}, in {story.turns} turns"
    words = "\n".join([heading, "", *_abridged(story.lines), story.result])
    digests = [f"replay {_digest(story.lines)}", *column_digests(run)]
    return run, words + BEFORE_DIGESTS + "\n".join(digests) + "\n"


def column_digests(run):
    """Of plain Python values, so that no library's version or dtype counts. `dealt:CARD` is one column."""
    columns = defaultdict(dict)
    for table in TABLES:
        for name, column in run.table(table).items():
            columns[f"{table}.{name.partition(':')[0]}"][name] = column.tolist()
    return [f"{name} {_digest(values)}" for name, values in columns.items()]


def _digest(values):
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]


def _abridged(lines):
    left_out = len(lines) - 2 * _LINES_AT_EACH_END
    if left_out <= 1:
        return lines
    return [*lines[:_LINES_AT_EACH_END], f"[{left_out} more lines]", *lines[-_LINES_AT_EACH_END:]]
