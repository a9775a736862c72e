"""What to do after a run. Every run prints it, so imports here stay light."""

from collections.abc import Iterable, Sequence

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.verdicts import Verdict
from simkit.reporting.findings import ENDINGS, FAIRNESS, METHOD, ROLES, SIDES, STRATEGIES, Finding, next_step
from simkit.reporting.sections.run_command import scenario_command
from simkit.reporting.sections.untested import BETTER_PLAYERS, NOT_TESTED
from simkit.reporting.wording import entrant_name
from simkit.runs.storage.manifest import Manifest
from simkit.shell import command_line, path_word

TO_TUNE = "Put the rules that may change under [tune] in the scenario, and use simkit tune."


def run_next_step(manifest: Manifest, findings: Sequence[Finding], estimates: Iterable[Estimate]) -> Finding:
    """The first of: make the figures trustworthy, mend what is missed, settle what is open, look further."""
    scenario, judged = manifest.scenario, [finding for finding in findings if finding.section != METHOD]
    if manifest.game.lacks_a_bot:
        return next_step("Play it again with players that learn the game, before you change any rule.")
    if any(finding.title == NOT_TESTED for finding in findings):
        return next_step(BETTER_PLAYERS, scenario_command("run", manifest, {"strategies": "learned"}))
    if scenario.seats_are_confounded and manifest.has_rivals:
        again = scenario_command("run", manifest, {"rotate": True})
        return next_step("Play it again with rotate = true, so that nobody keeps one seat.", again)
    if step := mending_step(manifest, judged, estimates):
        return step
    if any(finding.verdict is Verdict.UNDECIDED and finding.section != "cards" for finding in judged):
        sentence = "Change nothing yet. Use simkit check, which plays on until each limit is decided."
        return next_step(sentence, scenario_command("check", manifest))
    if any(finding.section == STRATEGIES for finding in findings):
        sentence = "If one strategy should not lead, use simkit sweep on the rule or card that it relies on."
        return step_with_rules(sentence, manifest)
    if not manifest.has_rivals or any(f.section == SIDES and f.verdict is None for f in findings):
        return win_rate_step(manifest)
    sentence = "Nothing here calls for a change. Use simkit audit to try other player counts and players."
    return next_step(sentence, scenario_command("audit", manifest))


def mending_step(
    manifest: Manifest, findings: Sequence[Finding], estimates: Iterable[Estimate]
) -> Finding | None:
    """For the limit that is missed, if any."""
    missed, rows = [f.section for f in findings if f.verdict is Verdict.MISSED], by_metric(estimates)
    if not missed:
        return None
    if ENDINGS in missed:
        sentence = (
            "Find out why games stall, and add a rule that ends them. In the run's folder, this shows one."
        )
        return next_step(sentence, "simkit replay . unfinished")
    for section, metric in ((SIDES, "side_win"), (ROLES, "role_win"), (FAIRNESS, "win_share")):
        if section in missed:
            change = evening_out([row for row in rows[metric] if row.games])
            return step_with_rules(
                f"{change} To find how much, use simkit sweep on a rule that does that.", manifest
            )
    if "cards" in missed:
        sentence = (
            "Weaken the strongest card, or deal fewer of it. Use simkit cards to see what fewer would do."
        )
        return next_step(sentence, scenario_command("cards", manifest))
    return step_with_rules(TO_TUNE, manifest)


def win_rate_step(manifest: Manifest) -> Finding:
    """How hard a game should be is the designer's to say."""
    figure = "score" if manifest.is_for_score else "win rate"
    sentence = f"If that is not the {figure} you want, use simkit sweep on a rule that bears on it."
    return step_with_rules(sentence, manifest)


def evening_out(rows: Sequence[Estimate]) -> str:
    """For the shares of seats, sides or roles that surely differ."""
    worst, *_, best = map(entrant_name, sorted(rows, key=lambda row: row.estimate))
    return f"Give {worst} some help, or make things harder for {best}."


def step_with_rules(sentence: str, manifest: Manifest) -> Finding:
    return next_step(f"{sentence} This command lists the game's rules.", list_of_rules(manifest))


def list_of_rules(manifest: Manifest) -> str:
    return command_line(["simkit", "games", path_word(manifest.game.file or manifest.game.name)])
