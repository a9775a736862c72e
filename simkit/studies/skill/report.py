"""The report on skill and luck: what better play wins, and what the deal has already decided."""

import math
from collections.abc import Iterator, Sequence

from simkit.analysis.estimates import Estimate
from simkit.plurals import counted
from simkit.reporting.document import Block, Contents, Details, Heading, Paragraph, Section, Table
from simkit.reporting.findings import Finding, cut_off_findings
from simkit.reporting.metric_names import shown
from simkit.reporting.sections.estimates import RANGE, bar_chart, estimate_table
from simkit.reporting.wording import exact_percent, percent, printable
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.swaps import exploit_sentence
from simkit.studies.skill.estimates import Match, Skill, read_skill
from simkit.studies.skill.trials import MISTAKES, REPLAYS, SEARCH_ALLOWANCE

_LADDER, _LUCK = "skill-ladder", "skill-luck"
_SMALL_EDGE = 0.02
SKILL_METHOD = (
    "In a match, each deal is played once with the stronger player in each seat. Intervals count deals, "
    "not games, since the games of one deal are alike.",
    "A player is called stronger or weaker only if that holds after allowing for the number of matches.",
    f"Search is slow, so a run with it gets {SEARCH_ALLOWANCE:g} times the games of the others, divided by "
    "the worlds that all its searching players try.",
    "Search is a general player and no master of this game. People may find skill that it misses.",
)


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
        findings=skill_findings(skill),
        sections=skill_sections(skill),
        manifests=skill.manifests,
        method=SKILL_METHOD,
        setup_title="What was played when deals were replayed?",
    )
    return Contents(document, skill.estimates)


def skill_findings(skill: Skill) -> list[Finding]:
    """The first says most."""
    findings = [Finding(sentence, None, _LADDER, title=title) for title, sentence in _ladder_sentences(skill)]
    if skill.deal_luck:
        findings.insert(1, Finding(_luck_sentence(skill, skill.deal_luck), None, _LUCK))
    findings += [
        Finding(exploit_sentence(swap), None, _LADDER, title="Can it be outplayed?")
        for swap in skill.exploits
    ]
    return findings + cut_off_findings(skill.unfinished, _LADDER)


def skill_sections(skill: Skill) -> list[Section]:
    ladder = [*_match_blocks(skill), *_solo_blocks(skill)]
    if skill.why_no_search:
        ladder.append(Paragraph(_no_search_sentence(skill)))
    if not (skill.matches or skill.solo_wins):
        ladder.append(Paragraph("No two strategies were compared."))
    if rows := skill.unfinished:
        table = estimate_table(["Run", "Cut off"], [printable(row.variant) for row in rows], rows)
        ladder.append(Details("Games cut off at the turn cap, and left out", [table]))
    return [
        Section(_LADDER, "Does better play win?", ladder),
        Section(_LUCK, "How much does the deal decide?", _luck_blocks(skill)),
    ]


def _ladder_sentences(skill: Skill) -> Iterator[tuple[str, str]]:
    """Each after its title. The first takes the section's."""
    matches = [match for match in skill.matches if match.wins.games]
    choices = skill.real_choices
    if choices and choices.estimate == 0 and all(map(_is_level, matches)):
        traced = counted(choices.games, "traced game")
        yield "", f"This game looks to be all luck: in {traced}, no player ever had a choice of moves."
        return
    if skill.solo_wins:
        yield "", _solo_sentence(skill.solo_wins, skill.players)
    elif matches and all(match.all_win_together for match in matches):
        yield "", "The players won or lost together in every match, so none can have an edge over another."
    elif matches:
        yield from _match_sentences(matches, skill.players)
    elif skill.matches:
        yield "", "Nobody won any game of the matches, so skill could not be measured."
    else:
        yield "", "Skill was not measured: no two strategies were compared."
    if skill.why_no_search:
        yield "Does looking ahead help?", _no_search_sentence(skill)


def _match_sentences(matches: Sequence[Match], players: int) -> Iterator[tuple[str, str]]:
    first, *later = matches
    yield "", _match_sentence(first, players)
    # Matches come cheapest first, so this is the deepest search: it is not picked for its result.
    if deepest := [m for m in later if _searches(m.strong) and m.weak in (first.strong, first.weak)][-1:]:
        yield "Does looking ahead help?", _match_sentence(deepest[0], players)
    if learned := [m for m in later if _learns(m.strong) and not _learns(m.weak)][-1:]:
        yield "Does practice help?", _match_sentence(learned[0], players)
    for match in matches:
        if match.is_against_beginners:
            won = percent(match.beginner_wins)
            result = f"a beginner wins {won.followed_by(f' of {_games(match)}')}"
            if match.by_side:
                result = f"the expert's side loses {won.followed_by(f' of {_games(match)}')}"
            elif match.shared:
                result = f"the beginners' shares of the win add up to {won}"
            sentence = (
                f"With one expert ({printable(match.strong)}) against {counted(players - 1, 'beginner')} "
                f"({printable(match.weak)}), {result}; "
                f"without skill it would be {exact_percent(1 - 1 / match.rivals)}."
            )
            yield "Can a beginner win?", sentence
    if len(steps := [match for match in matches if match.is_step]) > 1:
        gains = sum(step.joint_edge.low > 0 for step in steps)
        unclear = sum(_verdict(step) == "too close to call" for step in steps)
        rest = f"; more games might show one at {unclear} more" if unclear else ""
        sentence = f"The ladder shows a clear gain at {gains} of its {len(steps)} steps{rest}."
        yield "How deep does the skill go?", sentence


def _searches(strategy: str) -> bool:
    return strategy.startswith("search:")


def _learns(strategy: str) -> bool:
    return strategy.partition(":")[0] == "learned"


def _is_level(match: Match) -> bool:
    return match.joint_edge.low <= 0 <= match.joint_edge.high


def _verdict(match: Match) -> str:
    _, low, high = match.joint_edge
    if not _is_level(match):
        return "stronger" if low > 0 else "weaker"
    return "much the same" if max(-low, high) < _SMALL_EDGE else "too close to call"


def _games(match: Match) -> str:
    return "the games that somebody won" if match.unwon else "games"


def _match_sentence(match: Match, players: int) -> str:
    openings = {
        "stronger": "Looking ahead pays" if _searches(match.strong) else "Skill counts",
        "weaker": "The player that should be stronger is weaker",
        "much the same": "Play makes next to no difference here",
        "too close to call": "No gain is shown, though more games might find one",
    }
    won, games = percent(match.wins), f" of {_games(match)}"
    result = f"wins {won.followed_by(games)}"
    if match.shared:
        result = f"has {won.followed_by(' of the win on average')}"
    side = f" Its side wins {percent(match.side_wins).followed_by(games)}." if match.side_wins else ""
    if match.by_side:
        side = " That is how often its side wins, with each side that it joins counting equally."
    return (
        f"{openings[_verdict(match)]}: one {printable(match.strong)} player against "
        f"{counted(players - 1, f'{printable(match.weak)} player')} {result}, "
        f"where a fair share is {exact_percent(1 / match.rivals)}.{side}"
    )


def _solo_sentence(rows: Sequence[Estimate], players: int) -> str:
    told = [row for row in rows if row is rows[-1] or not _searches(row.of)]
    rates = "; ".join(f"{shown(row)} with {printable(row.of)}" for row in told)
    if rows[0].metric == "score_mean":
        return f"The average score is {rates}."
    return f"The share of games that the {'player' if players == 1 else 'table'} wins is {rates}."


def _no_search_sentence(skill: Skill) -> str:
    return f"Search cannot play, so skill may be understated. {printable(skill.why_no_search or '')}."


def _luck_sentence(skill: Skill, row: Estimate) -> str:
    if not row.games:
        return "The luck of the deal is unknown: no deal was played to the end twice."
    if math.isnan(row.estimate):
        return "The luck of the deal is unknown: every replayed game had the same result."
    if row.high - row.low == 1:
        return "The luck of the deal is unknown: too few deals were replayed to tell."
    share = percent(row)
    return (
        f"The opening deal decides {share.value} of the result ({share.range}) for "
        f"{printable(skill.luck_strategy)} play"
        + ("." if row.estimate == 1 else "; the rest comes from later chance and from the moves made.")
    )


def _match_blocks(skill: Skill) -> Iterator[Block]:
    if not skill.matches:
        return
    always = "its side always wins" if skill.matches[0].by_side else "it always wins alone"
    yield Paragraph(
        "One player faces weaker ones in every other seat. Its skill edge is 0% if it wins only its fair "
        f"share of {exact_percent(1 / skill.matches[0].rivals)}, and 100% if {always}. Search tries each "
        "move in a number of guessed worlds: the more worlds, the harder it thinks. Verdicts allow for the "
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
            yield from bar_chart(name, labels, [match.edge for match in won], "Skill edge")
            yield Table(
                ["Player", "Against", "Games", "Share of wins", "Skill edge", RANGE, "Verdict"],
                [_match_row(match) for match in matches],
            )


def _match_row(match: Match) -> list[str]:
    edge, names = percent(match.edge), map(printable, (match.strong, match.weak))
    wins = [f"{match.wins.games:,}", percent(match.wins).value]
    return [*names, *wins, edge.value, edge.range, _verdict(match)]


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
        yield from bar_chart("skill-solo", labels, rows, "Average score" if by_score else "Games won")
        yield estimate_table(["Strategy", "Score" if by_score else "Wins"], labels, rows)


def _luck_blocks(skill: Skill) -> list[Block]:
    if not (row := skill.deal_luck):
        return [Paragraph("No deals were replayed.")]
    return [
        Paragraph(_luck_sentence(skill, row)),
        Paragraph(
            f"Each opening deal was played {REPLAYS} times ({counted(row.games, 'finished game')} in all) by "
            "players who sometimes slip, with fresh luck after the deal. The figure is the share of the "
            "variance of winning that goes with the deal: 100% if a deal always has the same winner, and 0% "
            "if it says nothing of who will win. A seat's standing advantage is not counted. Nor are the "
            "deals of later rounds, and players who slip less may leave more to the deal."
        ),
    ]
