"""Judging measured rates, and keeping them for the table that ends the run."""

from collections import defaultdict

import numpy as np
from scipy.stats import binomtest

LEAST, MOST = 0.93, 0.97
_ROUNDING = 1e-9


class Ledger:
    def __init__(self):
        self.lines = []

    def note(self, case, what, figure):
        self.lines.append(f"{case:<30} {what:<36} {figure}")

    def coverage(self, case, rows_by_seed, truth, conservative=()):
        """Every row with a known truth is judged by itself. The `conservative` metrics have no ceiling."""
        hits = defaultdict(list)
        for rows in rows_by_seed:
            for row in rows:
                if (key := (row.metric, row.of)) in truth:
                    hits[key].append(row.low - _ROUNDING <= truth[key] <= row.high + _ROUNDING)
        assert hits.keys() == truth.keys()
        rates = {key: sum(covered) / len(rows_by_seed) for key, covered in hits.items()}
        for metric in dict.fromkeys(metric for metric, _ in rates):
            own = [rate for key, rate in rates.items() if key[0] == metric]
            span = " to ".join(dict.fromkeys(f"{rate:.2%}" for rate in (min(own), max(own))))
            self.note(case, metric, span + ("  (conservative)" if metric in conservative else ""))
        misses = {
            key: rate
            for key, rate in rates.items()
            if rate < LEAST or (rate > MOST and key[0] not in conservative)
        }
        assert not misses, misses

    def false_alarms(self, case, claim, alarms):
        self.note(case, f"false alarm: {claim}", f"{np.mean(alarms):.2%}")
        assert binomtest(sum(alarms), len(alarms), 0.05, alternative="greater").pvalue >= 0.001

    def true_size(self, case, what, estimates, truth):
        """The average estimate is within four of its standard errors of the truth."""
        average = np.mean(estimates)
        self.note(case, f"average {what}", f"{average:.4f}  (truly {truth:.4f})")
        assert abs(average - truth) < 4 * np.std(estimates) / np.sqrt(len(estimates))
