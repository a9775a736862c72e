"""Training the player, saving it, and playing the matches that measure it."""

from pathlib import Path

from pydantic import Field

from simkit.errors import InputError, RunError
from simkit.players.agent import PlayerSpec
from simkit.players.learned.agent import LEARNED
from simkit.players.learned.training import STAGES, Training
from simkit.players.learned.weights import is_weights_file
from simkit.runs.storage.study_manifest import Notes
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.studies.shared.efforts import can_learn, checked_effort
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import identity, start_study
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.swaps import exploit_trials, swap_trials
from simkit.studies.shared.trials import Trial
from simkit.studies.train.habits import Habit, compare_habits
from simkit.whole_files import write_atomically

TRAIN = "train"  # the part that its runs are in
YARDSTICK, CURVE, EARLIER = "yardstick", "curve", "earlier"
DEFAULT_GAMES = 10_000

_OWN_FILE = "player.npz"


class TrainingNotes(Notes):
    weights: str = ""  # the file, from where the command was given
    label: str = ""
    decisions: int = 0
    goal: str = ""
    yardstick: str = ""  # the game's own bot, or else `random`
    compared: int = 0  # decisions that were also put to the yardstick
    habits: list[Habit] = Field(default_factory=list)


def play_training(scenario: Scenario, effort: float, request: Request) -> StoredStudy:
    scenario = _all_learning(scenario, effort)
    player, file = scenario.lineup[0], request.out
    if file:
        _check_file(file, request.overwrite)
        request.out = file.with_name(f"{file.stem}-report")
    trials = _trials(scenario, player)
    with start_study(request, scenario.name, {"scenario": identity(scenario)}, trials[:1]) as runner:
        trained = request.execution.coach.seated(scenario)
        weights, notes = trained.lineup[0].weights, runner.notes(TrainingNotes)
        assert weights is not None
        if not file:
            file, notes.file = runner.stored.folder / _OWN_FILE, _OWN_FILE
        notes.weights, notes.label, notes.yardstick = str(file), player.label, scenario.book.own_strategy
        notes.decisions, notes.goal = weights.facts.decisions, weights.facts.goal
        runner.save()
        try:
            write_atomically(file, weights.to_bytes(), durable=True)
        except OSError as error:
            raise RunError(
                f"cannot write {file}: {error.strerror}. The player is kept; give another --out."
            ) from None
        for trial in trials:
            runner.play_trial(trial)
        notes.compared, notes.habits = compare_habits(trained)
    return runner.stored


def _all_learning(scenario: Scenario, effort: float) -> Scenario:
    if not can_learn(scenario.book):
        raise InputError(
            f"{scenario.book.title} has a strategy of its own called `learned`; rename it to train."
        )
    effort = checked_effort(effort)
    first = scenario.lineup[0]
    training = first.training if first.agent is LEARNED and first.training else Training()
    given = {"effort": effort} if effort != 1 else {}
    given |= {"seed": scenario.seed} if scenario.seed else {}
    parameters = training.model_copy(update={**given, "stage": "end"}).model_dump(exclude_defaults=True)
    return vary(
        scenario, {"strategies": spec_of(PlayerSpec("learned", "learned", LEARNED, training), **parameters)}
    )


def _check_file(file: Path, overwrite: bool) -> None:
    """Weights are replaced only by the same command again, which its report's folder vouches for."""
    if file.is_dir() or not file.name:
        raise InputError(f"{file} is a folder; for `train`, --out names the file for the weights")
    if file.exists() and not is_weights_file(file):
        raise InputError(f"{file} exists already, and is not a trained player; choose another --out")
    if file.exists() and not (overwrite or file.with_name(f"{file.stem}-report").is_dir()):
        raise InputError(
            f"{file} holds a trained player already; choose another --out, or replace it with --overwrite"
        )


def _trials(scenario: Scenario, player: PlayerSpec) -> list[Trial]:
    assert player.training is not None
    games, own, final = scenario.games, scenario.book.own_strategy, spec_of(player)
    matches = [(YARDSTICK, f"against {other}", final, other) for other in dict.fromkeys([own, "random"])]
    matches += [(CURVE, f"{stage} trained", spec_of(player, stage=stage), own) for stage in STAGES]
    matches += [(EARLIER, "against its earlier self", final, spec_of(player, stage="half"))]
    trials = [trial for match in matches for trial in swap_trials(scenario, TRAIN, *match, games)]
    trials += exploit_trials(scenario, TRAIN, player, player.training.effort, games)
    trials = list({trial.label: trial for trial in trials}.values())
    # The report describes the first run's settings.
    return sorted(
        trials, key=lambda trial: not trial.scenario or trial.scenario.strategies != scenario.strategies
    )
