"""Reading `--metric`, before any game is played."""

from collections.abc import Sequence

from simkit.analysis.headline import tally_estimates
from simkit.errors import InputError, suggest
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.tally import Tally
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import clipped, quoted
from simkit.scenario.target import Target
from simkit.scenario.targets import lacks_rivals, metrics_of, subjects_of


def read_metric(asked: object, scenarios: Sequence[Scenario]) -> tuple[str, str]:
    """The name, and what it is of, if that is given. Some scenario must measure it."""
    if not isinstance(asked, str) or not asked.partition(":")[0].strip():
        raise InputError(
            f"--metric takes NAME or NAME:OF, such as `turns_mean` or `win_share:0`, not {quoted(asked)}."
        )
    name, _, of = (part.strip() for part in asked.partition(":"))
    known = {metric: traced for scenario in scenarios for metric, traced in metrics_of(scenario.book).items()}
    if name not in known:
        raise InputError(f"--metric: this game has no metric `{clipped(name)}`; {suggest(name, known)}")
    if known[name] and not any(scenario.detail for scenario in scenarios):
        raise InputError(f"--metric: `{name}` is measured on traced games, so `detail` must be above 0.")
    subjects = dict.fromkeys(subject for each in scenarios for subject in _subjects(name, known[name], each))
    if not subjects:
        raise InputError(f"--metric: `{name}` has no meaning with the numbers of players in this sweep.")
    if of and list(subjects) == [""]:
        raise InputError(f"--metric: `{name}` is one figure, so it takes nothing after a colon.")
    if of and of not in subjects:
        seats = " Seats count from 0 here." * (of.isdigit() and "0" in subjects)
        raise InputError(f"--metric: `{name}` has no `{clipped(of)}`; {suggest(of, subjects)}{seats}")
    return name, of


def _subjects(name: str, traced: bool, scenario: Scenario) -> list[str]:
    manifest = new_manifest(scenario)
    if not traced:
        return [row.of for row in tally_estimates(Tally(), manifest) if row.metric == name]
    if lacks_rivals(Target(name), scenario.players):
        return []
    game = manifest.game
    with_cards = [f"{move} {card}" for move in game.card_details for card in game.cards if name == "move_use"]
    return [*(subjects_of(scenario.book).get(name) or [""]), *with_cards]
