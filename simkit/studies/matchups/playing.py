"""Each pair plays the same deals twice, and changes places in between."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from simkit.runs.storage.study_manifest import Notes, Role
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.studies.matchups.entrants import STRATEGIES, Field
from simkit.studies.shared.efforts import affordable_games
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import identity, start_study
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.trials import Trial

GAMES_A_PAIR = 20_000


class MatchupNotes(Notes):
    key: str = STRATEGIES
    entrants: list[str] = []  # noqa: RUF012 (pydantic copies it)
    specs: dict[str, str] = {}  # noqa: RUF012 (by entrant: how a command names it)


class Seating(Role):
    """The two take alternate seats."""

    first: str = ""
    second: str = ""


def play_matchups(base: Scenario, field: Field, request: Request) -> StoredStudy:
    trials = list(_trials(base, field, request.gives_games))
    question = {"scenario": identity(base), "by": field.key}
    # Each entrant is in one of the first pairs, so checking those checks every file and kernel.
    with start_study(request, base.name, question, trials[: 2 * len(field.specs) - 2]) as runner:
        notes = runner.notes(MatchupNotes)
        notes.key, notes.entrants, notes.specs = field.key, list(field.specs), field.specs
        # A designer's game takes a second to check. Roles change the rules, so each pair of them is checked.
        runner.execution = replace(runner.execution, is_verified=field.key == STRATEGIES)
        for trial in trials:
            runner.play_trial(trial)
    return runner.stored


def _trials(base: Scenario, field: Field, games_are_given: bool) -> Iterator[Trial]:
    for one, other in combinations(field.specs, 2):
        for first, second in ((one, other), (other, one)):
            seats = [field.specs[(first, second)[seat % 2]] for seat in range(base.players)]
            scenario = vary(base, {field.key: seats, "rotate": True, "detail": 0})
            games = base.games if games_are_given else affordable_games(scenario)
            role = Seating(first=first, second=second)
            yield Trial(f"{first} vs {second}", role, {}, scenario).with_games(-(-games // 2))
