"""What `tune` found, in sentences: the change, before and after, what was not tested, and what to do next."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from simkit.analysis.verdicts import Verdict
from simkit.plurals import counted
from simkit.reporting.findings import METHOD, Finding, next_step
from simkit.reporting.next_steps import step_with_rules
from simkit.reporting.sections.setup import setting_text
from simkit.reporting.sections.targets import (
    TARGETS,
    by_target,
    figure_name,
    measured,
    target_title,
    wanted,
    worst,
)
from simkit.reporting.sections.untested import BETTER_PLAYERS, NOT_TESTED, shunned_in_words
from simkit.reporting.setting_names import several_settings
from simkit.reporting.wording import listed, lowered, printable
from simkit.runs.storage.manifest import GameFacts
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.shell import command_line, path_word
from simkit.studies.check import cautions
from simkit.studies.shared.commands import again_with
from simkit.studies.tune.estimates import TuneNotes, Tuning

OTHER_WAYS = "other-ways"
_MOST_TARGETS_TOLD = 3
_MORE_GAMES = 10  # times as many


def change_in_words(changes: Mapping[str, Any], own: Mapping[str, Any]) -> str:
    told = [f"{key} from {setting_text(own[key])} to {setting_text(value)}" for key, value in changes.items()]
    return printable(listed(told))


def tuning_findings(tuning: Tuning, game: GameFacts) -> Iterator[Finding]:
    notes, after = tuning.notes, tuning.after.results
    if tuning.is_untested:
        why = shunned_in_words([found for each in notes.untested for found in each.shunned], game)
        yield Finding(f"These settings were not tested: {why}.", Verdict.UNDECIDED, TARGETS, title=NOT_TESTED)
        return
    yield _answer(tuning, game)
    for now in map(worst, list(by_target(after).values())[:_MOST_TARGETS_TOLD] if notes.changes else ()):
        earlier = tuning.before_of(now)
        was = f"{measured(earlier)} before the change, and " if earlier and not earlier.moot else ""
        sentence = f"{figure_name(now, game, after)}: {was}{measured(now)} after."
        sentence += f" The target is {wanted(now.target)}."
        yield Finding(sentence, now.verdict, TARGETS, title=target_title(now.target))
    if notes.untested:
        why = shunned_in_words([found for each in notes.untested for found in each.shunned], game)
        where = several_settings([each.values for each in notes.untested], game)
        sentence = f"Not tested with {where}: there {why}. Meeting a target that way does not count."
        yield Finding(sentence, None, TARGETS, title=NOT_TESTED, is_warning=True)
    yield from cautions(tuning.after.runs, after, notes)
    # One that makes the same changes and more is no alternative.
    distinct = [other for other in tuning.alternatives if not notes.changes.items() <= other.changes.items()]
    if others := [change_in_words(other.changes, notes.own) for other in distinct]:
        yield Finding(f"Also enough: change {'; or change '.join(others)}.", None, OTHER_WAYS)
    if notes.impossible:
        yield Finding(search_in_words(notes), None, METHOD, title="What was left out?")


def search_in_words(notes: TuneNotes) -> str:
    skipped = f", and skipped {notes.impossible:,} that could not be played" if notes.impossible else ""
    return f"The search played {notes.tried:,} of {counted(notes.space, 'candidate')}{skipped}."


def _answer(tuning: Tuning, game: GameFacts) -> Finding:
    notes, after = tuning.notes, tuning.after.results
    change = change_in_words(notes.changes, notes.own)
    if tuning.verdict is Verdict.MET:
        advice = (
            f"To meet every target, change {change}." if change else "Your rules already meet every target."
        )
        return Finding(advice, Verdict.MET, TARGETS)
    obstacle = worst(after)
    if notes.out_of_games:
        failure = "The budget ran out before any rules were shown to meet"
    elif tuning.verdict is Verdict.MISSED:
        failure = "Nothing that was tried meets"
    else:
        failure = "Nothing that was tried is shown to meet"
    closest = f"The closest is to change {change}" if change else "Your own rules come closest"
    trouble = "What stands in the way" if obstacle.verdict is Verdict.MISSED else "What is still in doubt"
    return Finding(
        f"{failure} every target. {closest}. {trouble}: "
        f"{lowered(figure_name(obstacle, game, after))}, {'with' if obstacle.moot else 'at'} "
        f"{measured(obstacle)} against a target of {wanted(obstacle.target)}.",
        tuning.verdict,
        TARGETS,
    )


def tuning_next_step(tuning: Tuning, study: StudyManifest, file: Path) -> Finding:
    notes = tuning.notes
    if tuning.is_untested:
        return next_step(
            BETTER_PLAYERS, again_with(study, "--set", "strategies=learned") * _plays_alike(tuning)
        )
    if tuning.verdict is Verdict.MET:
        action = f"Make the change; {notes.file} has it." if notes.changes else "Change nothing."
        audit = command_line(["simkit", "audit", path_word(file)])
        return next_step(f"{action} Then use simkit audit, to see that it holds for other players.", audit)
    if notes.out_of_games:
        more = again_with(study, "--budget", _MORE_GAMES * notes.games)
        return next_step("Give a larger budget. With the same --out, the search goes on from here.", more)
    if tuning.verdict is Verdict.UNDECIDED:
        check = command_line(["simkit", "check", path_word(file)])
        return next_step(f"Use simkit check on {notes.file}, which plays on until it is sure.", check)
    if notes.untested and not tuning.after.runs[0].manifest.weights:
        sentence = f"A setting that was not tested may yet do. {BETTER_PLAYERS}"
        return next_step(sentence, again_with(study, "--set", "strategies=learned") * _plays_alike(tuning))
    sentence = "Widen the ranges under [tune], add another rule there, or ease the target."
    return step_with_rules(sentence, tuning.after.runs[0].manifest)


def _plays_alike(tuning: Tuning) -> bool:
    """Otherwise the targets may be about the very strategies that learned players would replace."""
    return len(set(tuning.after.runs[0].manifest.scenario.strategies)) == 1
