"""What `skill` found, in sentences. Each rests on the match that shows most, never on the smallest."""

import math
from collections.abc import Iterator, Sequence

from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import critical_value
from simkit.plurals import counted
from simkit.reporting.findings import Finding, cut_off_findings, next_step
from simkit.reporting.metric_names import shown
from simkit.reporting.strategy_names import strategy_name
from simkit.reporting.wording import exact_percent, percent, printable
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.studies.shared.commands import again_with
from simkit.studies.shared.swaps import exploit_sentence
from simkit.studies.skill.estimates import Match, Skill

LADDER, LUCK = "skill-ladder", "skill-luck"
STRONGER, WEAKER, SAME, UNCLEAR = "stronger", "weaker", "much the same", "too close to call"
_SMALL_EDGE = 0.02
_FEW_GAMES = 500
_MORE_GAMES = 10  # times as many


def skill_findings(skill: Skill) -> list[Finding]:
    """The first says most."""
    findings = [Finding(sentence, None, LADDER, title=title) for title, sentence in _ladder_sentences(skill)]
    if skill.deal_luck:
        findings.insert(1, Finding(luck_sentence(skill, skill.deal_luck), None, LUCK))
    findings += [
        Finding(exploit_sentence(swap), None, LADDER, title="Can it be outplayed?") for swap in skill.exploits
    ]
    return findings + cut_off_findings(skill.unfinished, LADDER)


def skill_next_step(skill: Skill, study: StudyManifest) -> Finding:
    verdicts = {verdict_of(match) for match in skill.matches if match.wins.games}
    if _has_no_choices(skill):
        return next_step("If skill should count, give the players a choice. If not, change nothing.")
    if STRONGER in verdicts or _solo_gain(skill):
        return next_step(
            "If you wanted skill to count, change nothing. To give beginners more hope, add chance or help "
            "for whoever is behind, and use simkit skill again."
        )
    if verdicts and verdicts <= {SAME, WEAKER}:
        return next_step("If skill should count, make the choices matter more, and use simkit skill again.")
    games = _MORE_GAMES * max(manifest.games_stored for manifest in skill.manifests)
    return next_step("Decide nothing yet. Play more games.", again_with(study, "--games", games))


def _has_no_choices(skill: Skill) -> bool:
    is_level = all(verdict_of(match) in (SAME, UNCLEAR) for match in skill.matches if match.wins.games)
    return bool(skill.real_choices and skill.real_choices.estimate == 0 and is_level)


def _ladder_sentences(skill: Skill) -> Iterator[tuple[str, str]]:
    """Each after its title. The first takes the section's."""
    matches = [match for match in skill.matches if match.wins.games]
    if skill.real_choices and _has_no_choices(skill):
        traced = counted(skill.real_choices.games, "traced game")
        yield "", f"This game looks to be all luck: in {traced}, no player ever had a choice of moves."
        return
    if skill.solo_wins:
        yield "", _solo_sentence(skill)
    elif matches and all(match.all_win_together for match in matches):
        yield "", "The players won or lost together in every match, so none can have an edge over another."
    elif matches:
        yield from match_sentences(matches, skill.players)
    elif skill.matches:
        yield "", "Nobody won any game of the matches, so skill could not be measured."
    else:
        yield "", "Skill was not measured: no two strategies were compared."
    if skill.why_no_search:
        yield "Does looking ahead help?", no_search_sentence(skill)


def match_sentences(matches: Sequence[Match], players: int) -> Iterator[tuple[str, str]]:
    told = [_best_evidence(matches)]
    yield "", _match_sentence(told[0], players)
    against_bots = [
        m for m in matches if not (_searches(m.weak) or _learns(m.weak) or m.is_against_beginners)
    ]
    for title, candidates in (
        ("Does looking ahead help?", [m for m in against_bots if _searches(m.strong)]),
        ("Does practice help?", [m for m in against_bots if _learns(m.strong)]),
        ("Is any player weaker than it should be?", [m for m in matches if verdict_of(m) == WEAKER]),
    ):
        if candidates and (match := _best_evidence(candidates)) not in told:
            told.append(match)
            yield title, _match_sentence(match, players)
    for match in matches:
        if match.is_against_beginners:
            yield "Can a beginner win?", _beginner_sentence(match, players)
    if len(steps := [match for match in matches if match.is_step]) > 1:
        verdicts = [verdict_of(step) for step in steps]
        sentence = f"Of {len(steps)} steps up in strength, {verdicts.count(STRONGER)} clearly won more."
        if unclear := verdicts.count(UNCLEAR):
            sentence += f" {counted(unclear, 'step')} had too few games to tell."
        yield "How deep does the skill go?", sentence


def _best_evidence(matches: Sequence[Match]) -> Match:
    """The largest that shows a gain, or else the largest. Verdicts allow for picking one of many."""
    return max(matches, key=lambda m: (verdict_of(m) == STRONGER, m.wins.games, m.joint_edge.low))


def _searches(strategy: str) -> bool:
    return strategy.startswith("search:")


def _learns(strategy: str) -> bool:
    return strategy.partition(":")[0] == "learned"


def verdict_of(match: Match) -> str:
    _, low, high = match.joint_edge
    if low > 0 or high < 0:
        return STRONGER if low > 0 else WEAKER
    return SAME if max(-low, high) < _SMALL_EDGE else UNCLEAR


def _games(match: Match) -> str:
    count = f"just {match.wins.games:,} " * (match.wins.games < _FEW_GAMES)
    return f" of {count or 'the '}games that somebody won" if match.unwon else f" of {count}games"


def _match_sentence(match: Match, players: int) -> str:
    openings = {
        STRONGER: "Looking ahead pays" if _searches(match.strong) else "Skill counts",
        WEAKER: "The player that should be stronger is weaker",
        SAME: "Play makes next to no difference here",
        UNCLEAR: "There are too few games to tell",
    }
    won = percent(match.wins)
    result = f"wins {won.followed_by(_games(match))}"
    if match.shared:
        result = f"has {won.followed_by(' of the win on average')}"
    side = f" Its side wins {percent(match.side_wins).followed_by(_games(match))}." if match.side_wins else ""
    if match.by_side:
        side = " That is how often its side wins, with each side that it joins counting equally."
    return (
        f"{openings[verdict_of(match)]}: one {strategy_name(match.strong)} player against "
        f"{counted(players - 1, f'{strategy_name(match.weak)} player')} {result}. "
        f"A fair share is {exact_percent(1 / match.rivals)}.{side}"
    )


def _beginner_sentence(match: Match, players: int) -> str:
    won, beginners = percent(match.beginner_wins), counted(players - 1, "beginner")
    result = f"{'they together win' if players > 2 else 'the beginner wins'} {won.followed_by(_games(match))}"
    if match.by_side:
        result = f"the expert's side loses {won.followed_by(_games(match))}"
    elif match.shared:
        result = f"the beginners' shares of the win add up to {won}"
    return (
        f"When simkit's expert meets {beginners}, {result}. "
        f"Without skill it would be {exact_percent(1 - 1 / match.rivals)}."
    ) + " There are too few games to tell those apart." * (verdict_of(match) == UNCLEAR)


def _solo_rungs(skill: Skill) -> list[tuple[float, float, Estimate]]:
    """Each with bounds that hold for them all, turned so that more is better."""
    rows = [row for row in skill.solo_wins if row.games]
    widening = critical_value(max(len(rows), 1)) / critical_value()
    rungs = []
    for row in rows:
        sign = -1 if row.metric == "score_mean" and skill.manifests[0].game.low_score_wins else 1
        low, high = sorted(sign * (row.estimate + widening * (b - row.estimate)) for b in (row.low, row.high))
        rungs.append((low, high, row))
    return rungs


def _solo_gain(skill: Skill) -> tuple[Estimate, Estimate] | None:
    """The player that is surely best, and the simplest, if the one surely beats the other."""
    if not (rungs := _solo_rungs(skill)):
        return None
    best = max(rungs, key=lambda rung: rung[0])
    return (best[2], rungs[0][2]) if best[0] > rungs[0][1] else None


def _solo_sentence(skill: Skill) -> str:
    gain, first = _solo_gain(skill), skill.solo_wins[0]
    told = gain or sorted(skill.solo_wins, key=lambda row: -row.games)[:2]
    rates = ", and ".join(f"{shown(row)} with {strategy_name(row.of)} play" for row in told)
    opening = "Skill counts" if gain else "No gain from skill is shown"
    if first.metric == "score_mean":
        better = " Lower is better." * skill.manifests[0].game.low_score_wins
        return f"{opening}: the average score is {rates}.{better}"
    return f"{opening}: the {'player' if skill.players == 1 else 'table'} wins {rates}."


def no_search_sentence(skill: Skill) -> str:
    return f"Search cannot play, so skill may be understated. {printable(skill.why_no_search or '')}."


def luck_sentence(skill: Skill, row: Estimate) -> str:
    if not row.games:
        return "The luck of the deal is unknown: no deal was played to the end twice."
    if math.isnan(row.estimate):
        return "The luck of the deal is unknown: every replayed game had the same result."
    if row.high - row.low == 1:
        return "The luck of the deal is unknown: too few deals were replayed to tell."
    share = percent(row)
    rest = " The rest comes from later chance and from the moves made." * (row.estimate != 1)
    return f"The opening deal decides {share.value} of who wins ({share.range}).{rest}"
