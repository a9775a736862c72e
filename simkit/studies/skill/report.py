"""The report on skill and luck: what better play wins, and what the deal has already decided."""

from collections.abc import Iterator

from simkit.plurals import counted
from simkit.reporting.document import Block, Contents, Details, Heading, Paragraph, Section, Table
from simkit.reporting.sections.estimates import RANGE, WHISKERS, bar_chart, estimate_table
from simkit.reporting.wording import exact_percent, percent, printable
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.skill.estimates import Match, Skill, read_skill
from simkit.studies.skill.findings import (
    LADDER,
    LUCK,
    luck_sentence,
    no_search_sentence,
    skill_findings,
    skill_next_step,
    verdict_of,
)
from simkit.studies.skill.trials import MISTAKES, REPLAYS, SEARCH_ALLOWANCE

SKILL_METHOD = (
    "In a match, each deal is played once with the stronger player in each seat. Intervals count deals, "
    "not games, since the games of one deal are alike.",
    "A player is called stronger or weaker only if that holds after allowing for the number of matches.",
    f"Search is slow, so a run with it gets {SEARCH_ALLOWANCE:g} times the games of the others, divided by "
    "the worlds that all its searching players try.",
    "Search is a general player and no master of this game. People may find skill that it misses.",
)
_EDGES = f"An edge is not a win rate: it is 0% at a fair share, and 100% for winning every game. {WHISKERS}"


def report_contents(study: StoredStudy) -> Contents:
    skill = read_skill(study)
    first = skill.manifests[0]
    games = counted(sum(manifest.games_stored for manifest in skill.manifests), "simulated game")
    named = study.manifest.name != first.game.name
    document = study_document(
        study,
        kind="Skill and luck",
        title=printable(study.manifest.name) if named else first.game.title,
        subtitle=" · ".join([*[first.game.title] * named, counted(skill.players, "player"), games]),
        findings=[*skill_findings(skill), skill_next_step(skill, study.manifest)],
        sections=skill_sections(skill),
        manifests=skill.manifests,
        method=SKILL_METHOD,
        setup_title="What was played when deals were replayed?",
    )
    return Contents(document, skill.estimates)


def skill_sections(skill: Skill) -> list[Section]:
    ladder = [*_match_blocks(skill), *_solo_blocks(skill)]
    if skill.why_no_search:
        ladder.append(Paragraph(no_search_sentence(skill)))
    if not (skill.matches or skill.solo_wins):
        ladder.append(Paragraph("No two strategies were compared."))
    if rows := skill.unfinished:
        table = estimate_table(["Run", "Cut off"], [printable(row.variant) for row in rows], rows)
        ladder.append(Details("Games cut off at the turn cap, and left out", [table]))
    return [
        Section(LADDER, "Does better play win?", ladder),
        Section(LUCK, "How much does the deal decide?", _luck_blocks(skill)),
    ]


def _match_blocks(skill: Skill) -> Iterator[Block]:
    if not skill.matches:
        return
    always = "its side always wins" if skill.matches[0].by_side else "it always wins alone"
    yield Paragraph(
        "One player faces weaker ones in every other seat. Its skill edge is 0% if it wins only its fair "
        f"share of {exact_percent(1 / skill.matches[0].rivals)}, and 100% if {always}. Search tries each "
        "move against a number of guesses at the hidden cards: more is harder work. Verdicts allow for the "
        "number of matches, so an interval just clear of 0% may still be too close to call."
    )
    if (winners := skill.matches[0].winners or 1) > 1:
        most = exact_percent((skill.players / winners - 1) / (skill.players - 1))
        yield Paragraph(f"Each win is split {winners} ways, so always winning would be an edge of {most}.")
    if unwon := sum(match.unwon for match in skill.matches):
        yield Paragraph(f"Nobody won {counted(unwon, 'finished game')}. Shares are of the other games.")
    steps = [match for match in skill.matches if match.is_step]
    others = [match for match in skill.matches if not match.is_step]
    for name, title, matches in (
        ("skill-steps", "Each step of the ladder", steps),
        ("skill-others", "Strong players against simpler ones", others),
    ):
        if matches:
            yield Heading(title)
            won = [match for match in matches if match.wins.games]
            labels = [f"{_short(match.strong)} vs {_short(match.weak)}" for match in won]
            yield from bar_chart(
                name, labels, [match.edge for match in won], "Skill edge", None, _EDGES, False
            )
            yield Table(
                ["Player", "Against", "Games", "Share of wins", "Skill edge", RANGE, "Verdict"],
                [_match_row(match) for match in matches],
            )


def _match_row(match: Match) -> list[str]:
    edge, names = percent(match.edge), map(printable, (match.strong, match.weak))
    wins = [f"{match.wins.games:,}", percent(match.wins).value]
    return [*names, *wins, edge.value, edge.range, verdict_of(match)]


def _short(strategy: str) -> str:
    """To fit beside a bar."""
    return printable(
        strategy.replace(":worlds=", " ")
        .replace(":effort=", " ")
        .replace(f":mistakes={MISTAKES}", ", casual")
    )


def _solo_blocks(skill: Skill) -> Iterator[Block]:
    if rows := skill.solo_wins:
        labels = [_short(row.of) for row in rows]
        by_score = rows[0].metric == "score_mean"
        shows = "what each strategy scores" if by_score else "how often each strategy wins the game"
        yield Paragraph(f"With nobody to beat, skill shows in {shows}.")
        yield from bar_chart(
            "skill-solo", labels, rows, "Average score" if by_score else "Games won", ranked=False
        )
        yield estimate_table(["Strategy", "Score" if by_score else "Wins"], labels, rows)


def _luck_blocks(skill: Skill) -> list[Block]:
    if not (row := skill.deal_luck):
        return [Paragraph("No deals were replayed.")]
    return [
        Paragraph(luck_sentence(skill, row)),
        Paragraph(
            f"Each opening deal was played {REPLAYS} times ({counted(row.games, 'finished game')} in all) by "
            f"{printable(skill.luck_strategy)} players, with fresh luck after the deal. "
            "The figure is the share of the "
            "variance of winning that goes with the deal: 100% if a deal always has the same winner, and 0% "
            "if it says nothing of who will win. A seat's standing advantage is not counted. Nor are the "
            "deals of later rounds, and players who slip less may leave more to the deal."
        ),
    ]
