"""`tune` against a full sweep: Tough Luck's first-seat edge, in a space of 847 candidates, on ten seeds"""

import tempfile

import simkit
from benchmarks.measuring import show_goal

SCENARIO = {
    "game": "tough-luck",
    "targets": {"seat_gap": {"max": 0.02}, "minutes_median": {"min": 6, "max": 12}},
    "tune": {
        "rules.face_down": {"min": 2, "max": 8},
        "cards.reverse": {"min": 0, "max": 10},
        "cards.skip": {"min": 0, "max": 10},
    },
}


def main() -> None:
    within = 0
    for seed in range(10):
        with tempfile.TemporaryDirectory() as folder:
            found = simkit.tune(SCENARIO, seed=seed, out=folder).to_dict()
        # The same precision: every cell gets as many games as proved the winner.
        sweep = found["space"] * max(target["games"] for target in found["targets"])
        share = found["games"] / sweep
        within += found["verdict"] == "met" and share <= 0.1
        print(
            f"  seed {seed}: {found['verdict']} with {found['changes']}; "
            f"{found['games']:,} games, {share:.1%} of a sweep's"
        )
    show_goal("seeds met within a tenth of a sweep's games", [within], 9, False, "of 10")
