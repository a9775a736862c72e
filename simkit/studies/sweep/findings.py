"""A sweep's findings: the answer to what was asked, what was not tested, the rest, and what to do next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from simkit.analysis.differences import Change
from simkit.analysis.meeting import card_of, is_a_price
from simkit.analysis.verdicts import Verdict
from simkit.plurals import counted
from simkit.reporting.findings import SIDES, Finding, even_share, next_step
from simkit.reporting.next_steps import step_with_rules
from simkit.reporting.pace import if_guessed
from simkit.reporting.sections.untested import BETTER_PLAYERS, NOT_TESTED, no_game_differed, shunned_in_words
from simkit.reporting.setting_names import key_name, several_settings
from simkit.reporting.wording import exact_percent, listed
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.scenario.axes import LIST_KEYS
from simkit.studies.shared.commands import again_with, on_the_scenario
from simkit.studies.sweep import fairness
from simkit.studies.sweep.estimates import Sweep, SweptCell
from simkit.studies.sweep.measures import CUT_OFF, GAP, MINUTES, RATIO, SCORE, Question, plays_as_one
from simkit.studies.sweep.trends import movement, name_of, telling_cells, trend

GRID = "grid"
_MORE_GAMES = 10  # times as many


def sweep_findings(sweep: Sweep, asked: Sequence[Question], study: StudyManifest) -> list[Finding]:
    told = [] if sweep.is_untested else _worth_telling(sweep, asked)
    answers = [(q, found) for q in told if (found := _answer(sweep, q, in_full=q is told[0]))]
    findings = [finding for _, finding in answers]
    of_seats = [question.measure in (GAP, RATIO) for question in told]
    fairest = fairness.fairest_finding(sweep, is_asked=of_seats[0]) if any(of_seats) else None
    if fairest:
        seats = [n for n, (question, _) in enumerate(answers, 1) if question.measure in (GAP, RATIO)]
        findings.insert(max(seats, default=len(findings)), fairest)
    if sweep.asked[0] and told and not telling_cells(sweep, told[0].measure):
        sentence = f"{told[0].measure.title}: no setting gives this figure."
        findings.insert(0, Finding(sentence, None, told[0].anchor))
    findings[1:1] = _untested(sweep)
    findings += fairness.unjudged_findings(sweep)
    findings.append(fairness.endings_finding(sweep))
    if refused := [cell for cell in sweep.cells if cell.refusal]:
        which = f"{len(refused):,} of {counted(len(sweep.cells), 'setting')}"
        sentence = f"{which} cannot be dealt{fairness.named(refused, sweep)}."
        findings.append(Finding(sentence, None, GRID, is_warning=True))
    return [*findings, _next_step(sweep, answers[0][0] if answers else None, fairest, study)]


def _worth_telling(sweep: Sweep, asked: Sequence[Question]) -> list[Question]:
    """Without those that say nothing more, such as the second of two sides."""
    anchors, measures = {q.anchor for q in asked}, {q.measure for q in asked}

    def says_more(question: Question) -> bool:
        measure = question.measure
        if question.anchor == f"{SIDES}-2":
            return f"{SIDES}-3" in anchors or any(side.tally.ends["loss"] for side in sweep.sides)
        if measure in (GAP, RATIO):
            return not plays_as_one(sweep) and (measure is RATIO or RATIO not in measures)
        if SCORE in measures and measure.metric in ("table_wins", "win_share"):
            return len({side.rows["table_wins", ""].estimate for side in sweep.sides}) > 1
        return measure is not CUT_OFF

    return [q for place, q in enumerate(asked) if says_more(q) or (sweep.asked[0] and not place)]


def _answer(sweep: Sweep, question: Question, in_full: bool) -> Finding | None:
    measure = question.measure
    if measure is RATIO:
        return fairness.across_player_counts(sweep, question, in_full)
    if measure is GAP or measure.metric == "role_gap":
        return fairness.who_is_favoured(sweep, question, in_full)
    finding = trend(sweep, question, in_full)
    if finding and measure.metric == "strategy_win_share" and not sweep.spans_player_counts:
        even = exact_percent(_even(telling_cells(sweep, measure)[0]))
        return replace(finding, sentence=f"{finding.sentence} An even share is {even}.")
    if finding and measure is MINUTES:
        paces = [side.manifest.scenario.pace for side in sweep.sides]
        return replace(finding, sentence=finding.sentence + if_guessed(*paces))
    return finding


def _even(cell: SweptCell) -> float:
    return even_share([row for row in cell.rows.values() if row.metric == "win_share"])


def _untested(sweep: Sweep) -> Iterator[Finding]:
    game, sentences = sweep.game, []
    explained = dict.fromkeys(key_name(found.key, game) for found in sweep.always_shunned)
    if explained:
        why = shunned_in_words(sweep.always_shunned, game)
        sentences.append(f"Changing {listed([*explained])} was not tested: {why}.")
    if others := [name for key in sweep.never_met if (name := key_name(key, game)) not in explained]:
        games = min(side.tally.games for side in sweep.sides)
        sentences.append(f"Changing {listed(others)} was not tested. {no_game_differed(games)}")
    if shunning := [cell for cell in sweep.cells if cell.shunned]:
        why = shunned_in_words([found for cell in shunning for found in cell.shunned], game)
        where = several_settings([{key: cell.values[key] for key in sweep.keys} for cell in shunning], game)
        sentences.append(f"Not tested with {where}: there {why}.")
    if sentences:
        yield Finding(" ".join(sentences), None, GRID, title=NOT_TESTED, is_warning=True)


def _next_step(sweep: Sweep, lead: Question | None, fairest: Finding | None, study: StudyManifest) -> Finding:
    manifest = sweep.sides[0].manifest
    if sweep.is_untested:
        return next_step(
            BETTER_PLAYERS,
            again_with(study, "--set", "strategies=learned") * ("strategies" not in sweep.axes),
        )
    if not any(side.tally.finished for side in sweep.sides):
        return next_step("Raise rules.max_turns, or mend the rule that should end the game.")
    more = again_with(study, "--games", _MORE_GAMES * max(side.tally.games for side in sweep.sides))
    play_more = next_step("Change nothing yet. Play more games, to tell these settings apart.", more)
    priced = [card for key in sweep.varied if (card := card_of(key, sweep.game)) and is_a_price(key)]
    if priced and not sweep.asked[0]:
        sentence = "Before you choose a price, use simkit price. Its players learn when to buy the card."
        return next_step(sentence, on_the_scenario(study, "price", {}, "--card", priced[0]))
    if lead is None:
        return play_more
    if lead.measure in (GAP, RATIO) and fairest and (cell := sweep.fairest_cell):
        return _after_fairness(sweep, cell, fairest.verdict, study) or play_more
    moved = movement(sweep, lead.measure)
    if moved is Change.UNCLEAR:
        return play_more
    if moved is Change.UNCHANGED:
        return step_with_rules("To move that figure, try other values or another rule.", manifest)
    if lead.measure.metric == "strategy_win_share" and "strategies" not in sweep.axes:
        cell = min(
            telling_cells(sweep, lead.measure), key=lambda c: abs(lead.measure.joint(c).estimate - _even(c))
        )
        sentence = (
            f"The strategies come nearest to even with {name_of(cell, sweep)}. Try that on a fresh seed."
        )
        return next_step(
            sentence, on_the_scenario(study, "run", _as_set(cell), "--seed", str(manifest.scenario.seed + 1))
        )
    if lead.measure.metric == "table_wins" or (
        lead.measure.metric == "side_win" and len(sweep.game.sides) == 2
    ):
        cell = min(
            telling_cells(sweep, lead.measure), key=lambda c: abs(lead.measure.joint(c).estimate - 0.5)
        )
        return next_step(
            "Choose the setting with the win rate that you want, and put it in your scenario. "
            f"It is nearest to half with {name_of(cell, sweep)}."
        )
    return next_step("Choose the setting that gives the figure you want, and put it in your scenario.")


def _after_fairness(
    sweep: Sweep, cell: SweptCell, verdict: Verdict | None, study: StudyManifest
) -> Finding | None:
    name = name_of(cell, sweep)
    if sweep.keys == ["players"]:
        if unfair := [
            str(c.values["players"]) for c in sweep.cells if c.verdicts.get(GAP.metric) is Verdict.MISSED
        ]:
            sentence = f"With {listed(unfair)} players, give the weakest seats some help."
            return step_with_rules(f"{sentence} Sweep a rule that does that.", sweep.sides[0].manifest)
        if any(c.verdicts.get(GAP.metric) is Verdict.UNDECIDED for c in sweep.cells):
            return None
        return next_step("Change nothing: the seats are fair with each number of players.")
    if sweep.base.verdicts.get(GAP.metric) is Verdict.MET:
        return next_step(
            f"The seats are fair with {name_of(sweep.base, sweep)}, so fairness calls for no other setting."
        )
    if verdict is Verdict.MISSED:
        sentence = f"Even with {name}, the seats are unfair. Try other values, or another rule."
        return step_with_rules(sentence, sweep.sides[0].manifest)
    if verdict is Verdict.MET:
        sentence = f"Play with {name}. Then use simkit audit, to see that it holds for other players."
        return next_step(sentence, on_the_scenario(study, "audit", _as_set(cell)))
    if movement(sweep, GAP) is Change.CHANGED:
        sentence = f"Try {name}. Use simkit check, which plays on until it is sure whether that is fair."
        return next_step(sentence, on_the_scenario(study, "check", _as_set(cell)))
    return None


def _as_set(cell: SweptCell) -> dict[str, Any]:
    """`--vary` joins the items of one list with plus signs, where `--set` takes commas."""
    return {key: v.replace("+", ",") if key in LIST_KEYS else v for key, v in cell.values.items()}
