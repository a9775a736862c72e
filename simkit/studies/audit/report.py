"""The report of an audit: the headline, player counts, robustness, skill, cards, and what is left open."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from simkit.analysis.estimates import Estimate, by_metric, data_frame
from simkit.analysis.verdicts import Verdict
from simkit.plurals import counted
from simkit.reporting.document import Block, Bullets, Contents, Details, Paragraph, Section, Summary, Table
from simkit.reporting.findings import Finding, even_share, headline_findings, next_step
from simkit.reporting.next_steps import mending_step, win_rate_step
from simkit.reporting.publishing import Report
from simkit.reporting.sections.estimates import MOST_BARS, WHISKERS, bar_chart
from simkit.reporting.sections.players import NO_BOT
from simkit.reporting.wording import listed, lowered, printable, seat_name, times
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.studies.audit.estimates import AuditNotes, Claim, Fate, Headline, Robustness
from simkit.studies.audit.learning import LEARNING, TRAININGS
from simkit.studies.audit.learning_report import (
    LEARNED,
    LEARNING_METHOD,
    Learning,
    learning_finding,
    learning_section,
    read_learning,
)
from simkit.studies.audit.robustness_report import (
    FAIR,
    assumption_to_confirm,
    assumptions_finding,
    assumptions_section,
    brief_figure,
    figure,
    strategies_finding,
    strategies_section,
    untested_assumptions,
)
from simkit.studies.audit.trials import ASSUMPTIONS, BASE, PLAYERS, STRATEGIES
from simkit.studies.cards import CARDS, CARDS_METHOD, cards_findings, cards_sections, read_cards
from simkit.studies.shared.commands import again_with
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.skill import EXPLOITING, SKILL, SKILL_METHOD, read_skill, skill_findings, skill_sections

if TYPE_CHECKING:
    from pandas import DataFrame


_HEADLINE, _TABLES, _BUDGET = "headline", "player-counts", "budget"
_PARTS = {
    BASE: "The game as written",
    TRAININGS: "Learned players",
    LEARNING: "Their strength",
    PLAYERS: "Player counts",
    STRATEGIES: "Other strategies",
    ASSUMPTIONS: "Assumptions",
    SKILL: "Skill",
    EXPLOITING: "Outplaying the players",
    CARDS: "Cards",
}
_MORE_MINUTES = 4  # times as many
_NO_LEARNING = "With more time, the audit trains players first: give it a larger --minutes, such as 3."
_METHOD = (
    "The clock decides how many games each run gets, so two audits differ by chance.",
    "Verdicts on player counts, strategies and assumptions allow for the number of runs compared. So they "
    "are more cautious than the 95% intervals beside them, and than the verdict on the game as written.",
    "A finding changes only if the trial surely contradicts it, and holds only if the trial surely agrees.",
    "Assumptions are changed one at a time. Those that change a finding come first, and then those that "
    "surely move the seats' shares, the length or the unfinished games the most.",
)


class AuditReport(Report):
    """The report of an audit, with the fate of each finding as a table."""

    @property
    def robustness(self) -> "DataFrame":
        """A row for each finding in each trial. Its `fate` is "holds", "flips" or "unclear".

        `tested` is false where the trial made no game go differently, so that its fate says nothing.
        """
        return data_frame(
            self._contents.facts["robustness"], "variant", "assumption", "finding", "fate", "tested"
        )

    @property
    def check_first(self) -> str | None:
        """The assumption that matters most, by its `--set` key; None if none is shown to matter."""
        return self._contents.facts["check_first"]

    @property
    def uncertain(self) -> str:
        """What the budget left open, in a sentence."""
        return self._contents.facts["uncertain"]


def report_contents(study: StoredStudy) -> Contents:
    manifest, robustness = study.manifest, Robustness(study)
    base, notes = robustness.base, AuditNotes.of(manifest.notes)
    untested = untested_assumptions(robustness, notes.planned)
    others = [table for table in robustness.tables if table is not base]
    others += [retest.headline for retest in robustness.retests]
    estimates, differences = [row for headline in (base, *others) for row in headline.estimates], []
    headline = headline_findings(base.manifest, base.estimates, base.tally)
    findings = [
        _headline_finding(base.estimates, headline, counted(base.manifest.scenario.players, "player")),
        _tables_finding(robustness.tables),
        strategies_finding(robustness),
        assumptions_finding(robustness, untested),
    ]
    sections = [
        _headline_section(base.estimates, base.manifest, headline, notes.mixed_strategies),
        _tables_section(robustness.tables),
        strategies_section(robustness),
        assumptions_section(robustness, untested),
    ]
    method, manifests = list(_METHOD), [base.manifest]
    if learning := read_learning(study):
        estimates += learning.estimates
        method += LEARNING_METHOD
        manifests.append(learning.manifest)
        _add_learning(findings, sections, learning, base)
    elif notes.lacks_a_bot:
        findings.insert(0, Finding(f"{NO_BOT} {_NO_LEARNING}", None, _BUDGET, title="Who played?"))
    if study.played(SKILL):
        skill = read_skill(study)
        estimates += skill.estimates
        method += SKILL_METHOD
        _add_part(findings, sections, skill_findings(skill), skill_sections(skill))
    if study.played(CARDS):
        cards = read_cards(study)
        estimates += cards.estimates
        differences += cards.differences
        method += CARDS_METHOD
        _add_part(findings, sections, cards_findings(cards), cards_sections(cards))

    games = counted(sum(variant.games for variant in manifest.variants), "simulated game")
    reached = {variant.label for variant in manifest.variants}
    skipped = [label for label in notes.planned if label not in reached]
    game, left_open = base.manifest.game, _left_open(manifest, robustness, skipped)
    document = study_document(
        study,
        kind="Audit",
        title=printable(game.title if manifest.name == game.name else manifest.name),
        subtitle=f"{game.title} · {games}",
        findings=[*findings, _next_step(manifest, robustness, learning, bool(skipped))],
        sections=[*sections, _budget_section(manifest, skipped, left_open)],
        manifests=manifests,
        speaks_of_training=True,
        foremost=learning.runs[0] if learning and learning.leads else None,
        method=method,
    )
    document = replace(document, caveat=f"{left_open} {document.caveat}")
    checks = [
        {
            "variant": r.headline.variant.label,
            "assumption": r.key,
            "finding": claim.value,
            "fate": fate.value,
            "tested": r.is_tested,
        }
        for r in robustness.retests
        for claim, fate in r.fates.items()
    ]
    facts = {
        "minutes": notes.minutes,
        "seconds": notes.seconds,
        "compiling_seconds": notes.compiling_seconds,
        "effort": notes.effort,
        "headline": LEARNED if learning and learning.leads else base.variant.label,
        "check_first": first.key if (first := robustness.check_first) else None,
        "robustness": checks,
        "untested": untested,
        "skipped": skipped,
        "uncertain": left_open,
    }
    return Contents(document, estimates, differences, facts, summary=Summary(remarks=[left_open]))


def _next_step(
    study: StudyManifest, robustness: Robustness, learning: Learning | None, is_cut_short: bool
) -> Finding:
    base, notes = robustness.base, AuditNotes.of(study.notes)
    longer = again_with(study, "--minutes", f"{max(_MORE_MINUTES * notes.minutes, 3):g}")
    if notes.lacks_a_bot and not learning:
        return next_step("Give the audit time to train players, before you change any rule.", longer)
    if learning and learning.leads:
        headline, rows = learning.headline(), learning.pooled
    else:
        headline, rows = headline_findings(base.manifest, base.estimates, base.tally), base.estimates
    if (step := mending_step(base.manifest, headline, rows)) and step.command.startswith("simkit replay"):
        return next_step("Add a rule that ends stalled games. To read one, use simkit run and simkit replay.")
    if step:
        return step
    if assumption := assumption_to_confirm(robustness):
        return next_step(f"Find out how {assumption} is really played, and set it in the scenario.")
    if unfair := [
        table for table in robustness.tables if table.fairness is Verdict.MISSED and table is not base
    ]:
        return next_step(
            f"With {_players(unfair)}, give the weakest seats some help, or leave those off the box."
        )
    if is_cut_short or any(finding.verdict is Verdict.UNDECIDED for finding in headline):
        return next_step(
            "Change nothing yet. Give the audit more time. With the same --out, it goes on from here.", longer
        )
    if base.has_score or base.has_win_rate:
        return win_rate_step(base.manifest)
    return next_step("The seats call for no change. Try the game with people.")


def _add_learning(
    findings: list[Finding], sections: list[Section], learning: Learning, base: Headline
) -> None:
    """The first of each is the headline, and the rest are the scenario's own players' findings."""
    if learning.leads:
        headline, players = learning.headline(), counted(base.manifest.scenario.players, "learned player")
        by_bot = f"(Measured with {printable(base.manifest.scenario.strategies[0])} players.)"
        findings[1:] = [replace(finding, sentence=f"{finding.sentence} {by_bot}") for finding in findings[1:]]
        findings[0] = _headline_finding(learning.pooled, headline, players)
        sections[0] = _headline_section(learning.pooled, learning.manifest, headline)
    findings.insert(1, learning_finding(learning, base.manifest))
    sections.insert(1, learning_section(learning, base.manifest))


def _add_part(
    findings: list[Finding], sections: list[Section], found: Sequence[Finding], own: Sequence[Section]
) -> None:
    """A part's first finding goes on the first screen, and the rest open its first section."""
    findings += found[:1]
    if own and (rest := [finding.text for finding in found[1:]]):
        own = [replace(own[0], blocks=[Bullets(rest), *own[0].blocks]), *own[1:]]
    sections += own


def _headline_finding(rows: Sequence[Estimate], headline: Sequence[Finding], players: str) -> Finding:
    """Unfinished games are left to the section, unless there may be too many."""
    may_stall = by_metric(rows)["unfinished"][0].estimate and headline[-1].verdict is not Verdict.MET
    told = headline if may_stall or len(headline) == 1 else headline[:-1]
    verdicts = [finding.verdict for finding in told]
    verdict = next((v for v in (Verdict.MISSED, Verdict.UNDECIDED) if v in verdicts), verdicts[0])
    first, *rest = (finding.text for finding in told)
    first = first if first.startswith("“") else lowered(first)
    return Finding(f"With {players}, {first}", verdict, _HEADLINE, rest)


def _headline_section(
    rows: Sequence[Estimate], manifest: Manifest, headline: Sequence[Finding], was_mixed: bool = False
) -> Section:
    blocks: list[Block] = [Bullets([finding.text for finding in headline])]
    if was_mixed:
        strategy = manifest.scenario.strategies[0]
        blocks.append(Paragraph(f"The scenario mixes strategies. Here every seat plays {strategy}."))
    seats = [row for row in rows if row.metric == "win_share"]
    for metric in ("side_win", "role_win"):
        rates = [row for row in rows if row.metric == metric and row.games][:MOST_BARS]
        blocks += bar_chart(
            f"audit-{metric.replace('_', '-')}", [printable(row.of) for row in rates], rates, "Games won"
        )
    if manifest.has_rivals:
        labels = [seat_name(seat) for seat in seats]
        blocks += bar_chart(
            "audit-seats", labels, seats, "Share of wins", even_share(seats) or None, ranked=False
        )
    return Section(_HEADLINE, "How does it play as written?", blocks)


def _players(tables: Sequence[Headline]) -> str:
    numbers = [table.manifest.scenario.players for table in tables]
    if len(numbers) > 3 and numbers == [*range(numbers[0], numbers[-1] + 1)]:
        return f"{numbers[0]} to {numbers[-1]} players"
    counts = [*map(str, numbers)]
    return f"{listed(counts)} player{'s' * (counts != ['1'])}"


def _tables_finding(tables: Sequence[Headline]) -> Finding:
    if len(tables) == 1:
        return Finding(f"It was played only with {_players(tables)}.", None, _TABLES)
    verdicts = [
        f"{word} with {_players(alike)}"
        for verdict, word in FAIR.items()
        if (alike := [table for table in tables if table.pairs and table.fairness is verdict])
    ]
    told = [f"The seats are {'; '.join(verdicts)}."] if verdicts else []
    if unfair := [table for table in tables if table.fairness is Verdict.MISSED]:
        worst = max(unfair, key=lambda table: table.row("seat_ratio").low)
        if len(unfair) > 1 and math.isfinite((ratio := worst.row("seat_ratio")).estimate):
            told.append(
                f"With {_players([worst])}, the best seat wins {times(ratio).value} as often as the worst."
            )
    told += [f"Alone, the average score is {brief_figure(t, Claim.SCORE)}." for t in tables if t.has_score]
    if all(table.has_win_rate for table in tables):
        by_rate = sorted((table for table in tables if table.win_rate.games), key=lambda t: t.wins.estimate)
        rates = [f"{figure(t, Claim.WIN_RATE)} with {_players([t])}" for t in by_rate[:1] + by_rate[1:][-1:]]
        told[:0] = [f"The win rate runs from {' to '.join(rates)}."] if len(rates) > 1 else []
    if timed := [table for table in tables if table.turns.low > 0]:
        by_length = sorted(timed, key=lambda table: table.turns.estimate)
        ends = [f"{brief_figure(table, Claim.LENGTH)} with {_players([table])}" for table in by_length]
        told.append(f"An average game takes {listed(list(dict.fromkeys([ends[0], ends[-1]])))}.")
    if stalling := [table for table in tables if table.finishing is Verdict.MISSED]:
        told.append(f"Too many games go unfinished with {_players(stalling)}.")
    return Finding(" ".join(told), None, _TABLES)


def _tables_section(tables: Sequence[Headline]) -> Section:
    rows, game = [], tables[0].manifest.game
    for table in tables:
        if table.pairs:
            gap = f"{FAIR[table.fairness].capitalize()}: {figure(table, Claim.FAIRNESS)}"
            seats = [gap, figure(table, Claim.WIN_RATE if game.sides else Claim.LEADER)]
        elif table.has_score:
            seats = [f"Scores {figure(table, Claim.SCORE)}", "alone"][: 2 - game.cooperative]
        elif game.cooperative:
            seats = [figure(table, Claim.WIN_RATE)]
        else:
            seats = [f"Wins {figure(table, Claim.WIN_RATE)}", "alone"]
        length = [figure(table, claim) for claim in (Claim.LENGTH, Claim.UNFINISHED)]
        rows.append([str(table.manifest.scenario.players), *seats, *length])
    winning = ["Gap between seats", "Win rate" if game.sides else "Leading seat"]
    columns = [
        "Players",
        *(["Win rate"] if game.cooperative else winning),
        "Average length",
        "Unfinished games",
    ]
    blocks: list[Block] = [Table(columns, rows, numeric=False)]
    if len(seated := [table for table in tables if table.pairs]) > 1:
        labels, ratios = (
            [_players([table]) for table in seated],
            [table.row("seat_ratio") for table in seated],
        )
        caption = (
            f"Every share shrinks as players are added, so the chart compares ratios, not gaps. {WHISKERS}"
        )
        title = "Best seat's wins over the worst's"
        blocks[:0] = bar_chart("audit-player-counts", labels, ratios, title, None, caption, ranked=False)
    return Section(_TABLES, "Does it work for every number of players?", blocks)


def _left_open(manifest: StudyManifest, robustness: Robustness, skipped: Sequence[str]) -> str:
    fates = Counter(f for r in robustness.retests for f in r.fates.values())
    notes, gaps = AuditNotes.of(manifest.notes), []
    if skipped:
        unfinished = {notes.planned[label].part for label in skipped}
        parts = [name.lower() for part, name in _PARTS.items() if part in unfinished]
        gaps.append(f"{len(skipped):,} of {counted(len(notes.planned), 'run')} unplayed (on {listed(parts)})")
    if fates[Fate.UNCLEAR]:
        gaps.append(f"{fates[Fate.UNCLEAR]:,} of {counted(fates.total(), 'check')} undecided")
    budget = f"The {notes.minutes:g}-minute budget"
    if not gaps:
        return f"{budget} reached every run, and left no check undecided."
    capped = any(variant.games == notes.most_games for variant in manifest.variants)
    return f"{budget} left {listed(gaps)}; a larger --minutes{' or --games' * capped} goes on from here."


def _budget_section(manifest: StudyManifest, skipped: Sequence[str], left_open: str) -> Section:
    planned, rows = Counter(role.part for role in AuditNotes.of(manifest.notes).planned.values()), []
    for part, name in _PARTS.items():
        games = sorted(v.games for v in manifest.variants if v.folder and v.role.part == part)
        span = " to ".join(dict.fromkeys(f"{count:,}" for count in games[:1] + games[-1:])) or "none"
        if planned[part]:
            rows.append([name, f"{len(games):,} of {planned[part]:,}", span])
    blocks: list[Block] = [Paragraph(left_open), Table(["Part", "Runs played", "Games in each"], rows)]
    if skipped:
        blocks.append(Details(f"Runs left unplayed ({len(skipped)})", [Bullets(skipped)]))
    if refused := [f"{v.label}: {v.refusal}" for v in manifest.variants if v.refusal]:
        blocks.append(Details(f"Runs that cannot be played ({len(refused)})", [Bullets(refused)]))
    return Section(_BUDGET, "What did the budget leave uncertain?", blocks)
