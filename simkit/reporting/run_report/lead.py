"""Is the game close, and when is it decided?"""

from collections.abc import Sequence
from itertools import takewhile

from simkit.analysis.estimates import Estimate
from simkit.analysis.sharing import wins_are_shared
from simkit.plurals import counted
from simkit.reporting.charts import drawing
from simkit.reporting.document import Block, Chart, Details, Paragraph, Section
from simkit.reporting.findings import Finding, even_share
from simkit.reporting.metric_names import metric_name, stage_name
from simkit.reporting.sections.estimates import WHISKERS, Rows, estimate_table
from simkit.reporting.wording import exact_percent, percent
from simkit.runs.storage.manifest import Manifest
from simkit.runs.tally import Tally

_DECIDED = "decided"
_MOSTLY = 0.75


def lead_findings(rows: Rows) -> list[Finding]:
    halfway = [row for row in _stages(rows) if row.of == "5"]
    if not halfway:
        return []
    if "side_win" in rows:
        sentence = f"The side that leads at halfway goes on to win {percent(halfway[0])} of the time."
        return [
            Finding(
                f"{sentence} A side picked at random wins {exact_percent(_chance(rows))}.", None, _DECIDED
            )
        ]
    sentence = f"The sole leader at halfway goes on to win {percent(halfway[0])} of the time"
    if wins_are_shared(rows):
        share = percent(halfway[0]).followed_by(" of the win on average")
        sentence = f"The sole leader at halfway ends with {share}"
    # Of two players, one is last whenever the other leads; and after a knock-out, last place cannot win.
    telling = len(rows["win_share"]) > 2 and not rows["sitting_out"][0].estimate
    if telling and (comeback := rows["comeback"][0]).games:
        sentence += f", and the player in last place {percent(comeback)}"
    chance = exact_percent(even_share(rows["win_share"]))
    return [Finding(f"{sentence}. If the lead meant nothing, it would be {chance}.", None, _DECIDED)]


def lead_sections(manifest: Manifest, tally: Tally, rows: Rows) -> list[Section]:
    if not manifest.has_rivals:
        return []
    stages = _stages(rows)
    figures = [rows["lead_changes"][0], rows["comeback"][0]] if stages else []
    if len(tally.values.get(("margin", None), ())) > 1:
        figures += rows["margin"]
    if tally.ends["shared"]:
        figures += rows["shared"]
    figures = [row for row in figures if row.games]

    blocks: list[Block] = []
    leader = f"The leader is the player with {manifest.game.standing}."
    if manifest.game.sides:
        leader = f"The leader is the side of the player with {manifest.game.standing}."
    if stages:
        text = f"{leader} The lead is looked at after each turn, and ties are passed over."
        if rows["sitting_out"][0].estimate:
            who = "a whole side" if manifest.game.sides else "anyone"
            text += f" Once {who} is knocked out, last place belongs to the first to go."
        blocks.append(Paragraph(text))
    if figures:
        labels = [metric_name(row, manifest.game) for row in figures]
        blocks.append(estimate_table(["Figure", "Average"], labels, figures))
    if "leader_wins" in rows and not stages:
        advice = (
            "No player was seen alone in the lead before the end, so lead changes and comebacks are not "
            "measured. They need a game that keeps state.score up to date during play, or that gives a "
            "standing: a rule that says how well each seat is doing."
        )
        blocks.append(Paragraph(advice))
    close = [Section("close", "Is it close?", blocks)] if blocks else []
    if not stages:
        return close
    return [*close, _decided(stages, _chance(rows), leader, wins_are_shared(rows))]


def _chance(rows: Rows) -> float:
    return even_share([row for row in rows.get("side_win", rows["win_share"]) if row.games])


def _stages(rows: Rows) -> list[Estimate]:
    return [row for row in rows.get("leader_wins", ()) if row.games]


def _decided(stages: Sequence[Estimate], chance: float, leader: str, shared: bool) -> Section:
    text = f"{leader} Each point counts the games that had a sole leader at that stage."
    if shared:
        text += " A leader who shares the win is credited with only that share of it."
    elif settled := list(takewhile(lambda row: row.low >= _MOSTLY, reversed(stages))):
        text += f" From {stage_name(settled[-1])} through, the leader wins at least three games in four."
    elif all(row.high < _MOSTLY for row in stages):
        text += " At none of these stages does the leader win as many as three games in four."
    values = "; ".join(f"{stage_name(row)}: {percent(row)}" for row in stages)
    png = drawing.to_png(drawing.leader_curve(stages, chance))
    labels = [f"{stage_name(row)} ({counted(row.games, 'game')})" for row in stages]
    blocks: list[Block] = [
        Paragraph(text),
        Chart("leader-wins", png, f"Line chart. The leader's share of wins. {values}.", WHISKERS),
        Details("The figures", [estimate_table(["Stage", "Leader's share of wins"], labels, stages)]),
    ]
    return Section(_DECIDED, "When is it decided?", blocks)
