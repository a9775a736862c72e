"""A comparison's findings: what each alternative does to the game, and what to do next."""

from collections.abc import Iterator

from simkit.analysis.differences import Change, Difference, Side
from simkit.analysis.estimates import Estimate
from simkit.analysis.meeting import SELDOM, changes_play
from simkit.analysis.verdicts import DEFAULT_TOLERANCES
from simkit.analysis.winning import too_few_wins, win_together
from simkit.plurals import counted
from simkit.reporting.findings import Finding, next_step
from simkit.reporting.metric_names import metric_name
from simkit.reporting.pace import if_guessed
from simkit.reporting.sections.changes import change_in_words, unclear_in_words
from simkit.reporting.sections.setup import setting_text
from simkit.reporting.sections.untested import BETTER_PLAYERS, no_game_differed, shunned_in_words
from simkit.reporting.strategy_names import strategy_name
from simkit.reporting.wording import entrant_name, listed, lowered, printable
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.scenario.target import BEHIND_A_GAP, GAPS
from simkit.studies.compare.changes import Fingerprint
from simkit.studies.compare.estimates import Alternative, Comparison
from simkit.studies.shared.commands import again_with

_OF_TEAMS = ("table_wins", "side_win", "strategy_win_share", "role_gap")
_HEADLINE = ("seat_gap", "seat_ratio", "minutes_mean", "unfinished")
_IN_ORDER = (
    "nobody_wins",
    "role_win",
    *_HEADLINE[:2],
    "win_share",
    *_HEADLINE[2:],
    "lead_changes",
    "comeback",
)
_ALSO_TOLD = ("real_choices", "shared", "early_out", "sitting_out", "margin")
_MOST_CHANGES_TOLD, _MOST_SETTINGS_TOLD, _MOST_EFFECTS = 3, 4, 2
_MORE_GAMES = 10  # times as many
# What a fall and a rise do to the game.
_EFFECTS = {
    "table_wins": ("makes the game harder to win", "makes the game easier to win"),
    "nobody_wins": ("leaves fewer games without a winner", "leaves more games without a winner"),
    "score_mean": ("lowers the score", "raises the score"),
    "seat_gap": ("makes the seats more even", "makes the seats less even"),
    "seat_ratio": ("makes the seats more even", "makes the seats less even"),
    "minutes_mean": ("makes games shorter", "makes games longer"),
    "unfinished": ("makes fewer games stall", "makes more games stall"),
    "lead_changes": ("makes the lead change less often", "makes the lead change more often"),
    "comeback": ("makes comebacks rarer", "makes comebacks more common"),
    "real_choices": ("makes more moves forced", "makes fewer moves forced"),
    "shared": ("makes ties rarer", "makes ties more common"),
    "early_out": ("knocks fewer players out early", "knocks more players out early"),
    "sitting_out": ("leaves players out for less of the game", "leaves players out for more of the game"),
    "margin": ("makes finishes closer", "makes finishes less close"),
    "role_gap": ("makes the roles more even", "makes the roles less even"),
}
_NO_RULE_DIFFERS = "No rule differs from the base's, so this says nothing of what a rule does."
_UNPAIRED = "The two had different deals, so it is unknown whether any player met the change."


def name_of(side: Side) -> str:
    return printable(side.manifest.scenario.name)


def alternative_finding(base: Side, other: Alternative, anchor: str) -> Finding:
    game, subject = other.side.manifest.game, f"{name_of(other.side)} ({_settings_in_words(other)})"
    if other.is_untested:
        why = no_game_differed(other.divergence.games)
        if other.shunned:
            why = f"In it, {shunned_in_words(other.shunned, game)}."
            why += " Its figures are those of a game without that." * bool(other.divergence.differing)
        return Finding(f"{subject} was not tested. {why}", None, anchor, is_warning=True)
    main, told = _main_figures(base, other), _changes_told(base, other)
    unclear = [d for d in main if d.change is Change.UNCLEAR]
    if told:
        effects = [*dict.fromkeys(_effect(d, other) for d in told)][:_MOST_EFFECTS]
        answer = listed(effects)
    elif any(d.change is Change.CHANGED for d in other.differences):
        answer = "is shown to change only lesser figures"
    else:
        answer = "is not shown to change anything" if unclear or not main else "leaves the game much the same"
    guess = if_guessed(base.manifest.scenario.pace, other.side.manifest.scenario.pace)
    points = [*_cautions(other, bool(told))]
    points += [change_in_words(d, game) + guess * (d.row.metric == "minutes_mean") for d in told]
    if same := [lowered(metric_name(d.row, game)) for d in main if d.change is Change.UNCHANGED]:
        points.append(f"Much the same: {listed(same)}.")
    points += [unclear_in_words(d, game) for d in unclear if d.row.metric != "unfinished" or d.row.estimate]
    return Finding(f"{subject} {answer}.", None, anchor, points)


def comparison_next_step(comparison: Comparison, study: StudyManifest, can_replay: bool) -> Finding:
    """Stored runs cannot be played again with other players or more games."""
    base, others = comparison.base, comparison.others
    learned = again_with(study, "--set", "strategies=learned") * can_replay
    if not any(other.changed_settings for other in others):
        return next_step(
            "To test a rule, play it with simkit run --set KEY=VALUE --out FOLDER, and compare the base with "
            "that folder."
        )
    if any(other.is_untested for other in others):
        return next_step(BETTER_PLAYERS, learned)
    if any(_changes_told(base, other) for other in others):
        sentence = "If that is what you want, make the change."
        if base.manifest.weights or any("strategies" in other.changed_settings for other in others):
            return next_step(f"{sentence} Then try it with people.")
        if len(set(base.manifest.scenario.strategies)) > 1:
            return next_step(f"{sentence} It may not hold for other strategies, so try it with people.")
        return next_step(f"{sentence} To be surer, compare again with players that learn the game.", learned)
    if any(d.change is Change.UNCLEAR for other in others for d in _main_figures(base, other)):
        more = again_with(study, "--games", _MORE_GAMES * base.tally.games) * can_replay
        return next_step("Decide nothing yet. Play more games of each.", more)
    return next_step("Keep whichever is simpler to teach: for these players, they play alike.")


def repeating(manifest: Manifest) -> tuple[str, ...]:
    """The metrics that would say again how often the table or a side wins."""
    if not manifest.has_rivals:
        return "nobody_wins", "win_share", "strategy_win_share", "role_win"
    return (
        ("win_share", "role_win", "role_gap") if manifest.game.sides and not manifest.game.roles_dealt else ()
    )


def _cautions(other: Alternative, has_changed: bool) -> Iterator[str]:
    differing, games = other.divergence
    if not other.changed_settings:
        yield _NO_RULE_DIFFERS
    elif other.shunned:
        yield f"Part of it was not tested: {shunned_in_words(other.shunned, other.side.manifest.game)}."
    elif not any(map(changes_play, other.changed_settings)):
        return
    elif 0 < differing < SELDOM * games:
        yield f"The players seldom met it: only {differing:,} of {counted(games, 'game')} went differently."
    elif not (games or has_changed):
        yield _UNPAIRED


def _left_unsaid(base: Side, other: Alternative) -> set[str]:
    """Across numbers of players, every share shrinks, and so only the ratio compares the seats."""
    manifest = other.side.manifest
    same_table = base.manifest.scenario.players == manifest.scenario.players
    unsaid = {*repeating(manifest), "seat_ratio" if same_table else "seat_gap"}
    if manifest.scenario.seats_are_confounded or base.manifest.scenario.seats_are_confounded:
        unsaid |= {"seat_gap", "seat_ratio"}
    if win_together(other.side.tally, manifest.scenario.players):
        unsaid |= {"seat_gap", "seat_ratio", "win_share", "shared"}
    if too_few_wins(other.side.estimates, DEFAULT_TOLERANCES["seat_gap"]):
        unsaid |= {*GAPS, "seat_ratio"}  # it would read as fairer
    return unsaid


def _asked_first(side: Side) -> tuple[str, ...]:
    return ("score_mean",) if side.manifest.is_for_score else _OF_TEAMS


def _main_figures(base: Side, other: Alternative) -> list[Difference]:
    """Without a gap that stayed as it was only because those at its ends changed places."""
    wanted = {*_asked_first(other.side), *_HEADLINE} - _left_unsaid(base, other)
    moved = {d.row.metric for d in other.differences if d.change is Change.CHANGED}
    main = [d for d in other.differences if d.row.metric in wanted - moved]
    main = [d for d in main if BEHIND_A_GAP.get(d.row.metric) not in moved]
    return list({d.row.metric: d for d in sorted(main, key=lambda d: d.change is Change.UNCLEAR)}.values())


def _changes_told(base: Side, other: Alternative) -> list[Difference]:
    """In order of interest. One seat's share says enough; the table has the rest."""
    first, unsaid = (*_asked_first(other.side), *_IN_ORDER, *_ALSO_TOLD), _left_unsaid(base, other)

    def rank(difference: Difference) -> tuple[int, float]:
        metric = difference.row.metric
        return first.index(metric) if metric in first else len(first), -round(abs(difference.row.estimate), 9)

    def is_told(row: Estimate) -> bool:
        """Other measures of length would say the same again, and scores by seat say little."""
        is_lesser = row.of or row.metric.startswith(("turns_", "minutes_"))
        return row.metric not in unsaid and (row.metric in first or not is_lesser)

    told: dict[str, Difference] = {}
    for difference in sorted(other.differences, key=rank):
        if difference.change is Change.CHANGED and is_told(difference.row):
            told.setdefault(difference.row.metric, difference)
    return list(told.values())[:_MOST_CHANGES_TOLD]


def _effect(difference: Difference, other: Alternative) -> str:
    row, game = difference.row, other.side.manifest.game
    rises = row.estimate > 0
    if row.metric == "nobody_wins" and win_together(other.side.tally, other.side.manifest.scenario.players):
        return _EFFECTS["table_wins"][not rises]
    if row.metric in _EFFECTS:
        return _EFFECTS[row.metric][rises]
    if row.metric in ("win_share", "side_win", "role_win", "strategy_win_share"):
        who = strategy_name(row.of) if row.metric == "strategy_win_share" else entrant_name(row)
        return f"{'helps' if rises else 'hurts'} {who}"
    return f"{'raises' if rises else 'lowers'} the figure for {lowered(metric_name(row, game))}"


def _settings_in_words(other: Alternative) -> str:
    if not other.changed_settings:
        return "the same rules"
    # Of a card that only one side has, the copies say enough here. The table has its attributes.
    lone = [
        key for key, values in other.changed_settings.items() if key.startswith("cards.") and None in values
    ]
    settings = {
        key: values for key, values in other.changed_settings.items() if key.rpartition(".")[0] not in lone
    }
    told = [
        _setting_in_words(key, before, after)
        for key, (before, after) in list(settings.items())[:_MOST_SETTINGS_TOLD]
    ]
    untold = len(settings) - len(told)
    return printable("; ".join(told)) + (f"; and {untold} more" if untold else "")


def _setting_in_words(key: str, before: object, after: object) -> str:
    if hidden := [value for value in (before, after) if isinstance(value, Fingerprint)]:
        return f"{hidden[0].about or f'the {key}'} differs"
    if key.startswith("cards.") and None in (before, after):
        before, after = ("none" if value is None else value for value in (before, after))
    if isinstance(before, bool) and isinstance(after, bool):
        return f"{key} switched {'on' if after else 'off'}"
    return f"{key} {setting_text(after)}, not {setting_text(before)}"
