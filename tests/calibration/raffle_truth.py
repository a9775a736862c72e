"""Raffle's true figures, by formula. Nothing here uses simkit's analysis."""

import numpy as np

from tests.calibration.raffle import PRIZE_DIE

BOLD = "basic:bold=1"


def true_figures(scenario):
    """By (metric, of). At most one seat is bold, and then seats rotate."""
    rules, players = scenario.rules, scenario.players
    turns = np.arange(players, rules["max_turns"] + 1)
    chances = rules["stop"] * (1 - rules["stop"]) ** (turns - players)
    truth = {("unfinished", ""): (1 - rules["stop"]) ** len(turns), ("shared", ""): rules["tie"]}
    truth["nobody_wins", ""] = 0
    chances /= chances.sum()

    lengths = {"mean": chances @ turns}
    for name, level in {"median": 0.5, "p90": 0.9, "p99": 0.99}.items():
        lengths[name] = turns[np.searchsorted(chances.cumsum(), level)]
    for name, length in lengths.items():
        truth[f"turns_{name}", ""] = length
        truth[f"minutes_{name}", ""] = scenario.pace.setup_minutes + length * scenario.seconds_per_turn / 60

    # By the claimant's seat, then the winner's.
    first_seat, prize = np.eye(players)[0], (PRIZE_DIE + 1) / 2
    drawn = rules["skill"] * np.eye(players) + (1 - rules["skill"]) / players
    drawn = rules["favour"] * first_seat + (1 - rules["favour"]) * drawn
    shares = (1 - rules["tie"] / 2) * drawn + rules["tie"] / 2 * np.roll(drawn, 1, axis=1)
    waiting = 1 - scenario.strategies.count(BOLD) / players
    for seat in range(players):
        truth["win_share", str(seat)] = shares[:, seat].mean()
        truth["score_mean", str(seat)] = prize * drawn[:, seat].mean()
        truth["waits_mean", str(seat)] = waiting * chances @ ((turns - 1 - seat) // players + 1)
    truth["seat_gap", ""] = np.ptp(shares.mean(axis=0))
    truth["margin", ""] = prize * (1 - rules["tie"])
    if BOLD in scenario.strategies:
        bold = shares.diagonal().mean()
        for label in scenario.strategies:
            truth["strategy_win_share", label] = bold if label == BOLD else (1 - bold) / (players - 1)
    return truth
