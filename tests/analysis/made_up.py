"""Tallies and manifests of games that were never played, whose truth is known."""

from collections import Counter

from simkit.analysis.estimates import by_metric
from simkit.analysis.headline import tally_estimates
from simkit.runs.storage.manifest import GameFacts, Manifest, Settings
from simkit.runs.tally import Tally


def manifest_of(players, games, text="demo", **settings):
    scenario = {
        "name": text,
        "game": "demo",
        "seed": 0,
        "strategies": ["basic"] * players,
        "rotate": False,
        "detail": 0,
    }
    scenario |= {
        "decks": [text],
        "seconds_per_turn": 6,
        "rules": {"max_turns": 50},
        "cards": {"ace": 4},
    } | settings
    game = {
        "name": "demo",
        "title": text,
        "version": 1,
        "digest": "0" * 64,
        "installed": True,
        "file": None,
        "not_averaged": [],
        "cards": {"ace": text},
        "moves": {},
    }
    game |= {
        "assumptions": [text],
        "deck_assumed": True,
        "standing": "",
        "low_score_wins": False,
        "tallies": {},
    }
    return Manifest(
        scenario=Settings(players=players, games=games, **scenario),
        game=GameFacts(
            options={"max_turns": {"description": text, "default": 2000, "assumed": True}},
            strategies=dict.fromkeys(scenario["strategies"], text),
            game_columns={"tricks": text},
            seat_columns={"bids": text},
            **game,
        ),
        versions={"simkit": "1"},
    )


def tally_of(players, outcomes, cut_off=0, turns=None):
    """`outcomes` counts games by (rotation, winners' bits)."""
    tally = Tally(ends=Counter(turn_cap=cut_off), outcomes=+Counter(outcomes))
    for (_, winners), count in tally.outcomes.items():
        tally.ends[("loss", "win", "shared")[min(winners.bit_count(), 2)]] += count
    constant = +Counter({1: tally.finished})
    tally.values = {(name, None): constant for name in ("rounds", "margin", "tricks")}
    tally.values |= {(name, seat): constant for name in ("score", "bids") for seat in range(players)}
    tally.values["turns", None] = +Counter(turns or {30: tally.finished})
    return tally


def won_by_seat(wins, **others):
    return tally_of(len(wins), {(0, 1 << seat): int(count) for seat, count in enumerate(wins)}, **others)


def rows_of(tally, players, **settings):
    return by_metric(tally_estimates(tally, manifest_of(players, tally.games, **settings)))
