"""How each alternative differs from the base, in its settings and in its figures."""

from dataclasses import dataclass

from simkit.analysis.differences import Difference, Side, are_paired, differences, side_of
from simkit.analysis.meeting import Choices, Divergence, Shunned, card_of, changes_play, divergence, shunned
from simkit.studies.compare.changes import Changes, changed_settings
from simkit.studies.shared.stored import StoredStudy


@dataclass(frozen=True)
class Alternative:
    side: Side
    changed_settings: Changes
    paired: bool
    differences: list[Difference]
    divergence: Divergence
    shunned: list[Shunned]

    @property
    def is_untested(self) -> bool:
        """Whether the players met none of what was changed."""
        changed = [key for key in self.changed_settings if changes_play(key)]
        if not changed or len(changed) < len(self.changed_settings):
            return False
        game = self.side.manifest.game
        keys, cards = {found.key for found in self.shunned}, {found.card for found in self.shunned} - {""}
        unmet = [k in keys or (card_of(k, game) or k.removeprefix("cards.")) in cards for k in changed]
        return self.divergence.is_none or all(unmet)


@dataclass(frozen=True)
class Comparison:
    base: Side
    others: list[Alternative]


def read_comparison(study: StoredStudy) -> Comparison:
    first, *runs = (run for _, run in study.played())
    base, others, usual = side_of(first), [side_of(run) for run in runs], Choices(first)
    alternatives = []
    for run, other, found in zip(runs, others, differences(base, others), strict=True):
        changes, paired = (
            changed_settings(base.manifest, other.manifest),
            are_paired(base.manifest, other.manifest),
        )
        unmet = shunned(changes, Choices(run), [] if "strategies" in changes else [usual])
        alternatives.append(Alternative(other, changes, paired, found, divergence(first, run), unmet))
    return Comparison(base, alternatives)
