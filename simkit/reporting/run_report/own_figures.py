"""What only this game has: its scores, columns and tallies, and some of its games in words."""

from collections.abc import Sequence

from simkit.analysis.estimates import Estimate
from simkit.plurals import counted
from simkit.reporting.document import Block, Code, Details, Heading, Paragraph, Section, Table
from simkit.reporting.metric_names import spaced, value_name
from simkit.reporting.sections.estimates import MOST_BARS, Rows, bar_chart, estimate_table
from simkit.reporting.wording import listed, printable, seat_name
from simkit.runs.storage.manifest import Manifest
from simkit.runs.tally import Tally

_STORIES = {"typical": "A game of typical length", "longest": "The longest game"}


def figure_sections(manifest: Manifest, tally: Tally, rows: Rows) -> list[Section]:
    game, players, blocks = manifest.game, manifest.scenario.players, list[Block]()
    if columns := game.averaged(game.game_columns):
        labels = [about or name for name, about in columns.items()]
        averages = [rows[f"{name}_mean"][0] for name in columns]
        blocks.append(estimate_table(["In one game", "Average"], labels, averages))
    if len({score for seat in range(players) for score in tally.values["score", seat]}) > 1:
        better = "lower" if game.low_score_wins else "higher"
        blocks += [Heading(f"Final score ({better} is better)"), _by_seat(rows["score_mean"])]
    for name, about in game.averaged(game.seat_columns).items():
        blocks += [Heading(about or name), _by_seat(rows[f"{name}_mean"])]
    for place, name in enumerate(game.meanings, 1):
        seen = [row for row in rows[f"{name}_share"] if row.estimate]
        labels = [value_name(row, game) for row in seen]
        table = estimate_table(["Which", "Share of games"], labels, seen)
        charted = (
            bar_chart(f"column-{place}", labels, seen, "Share of games") if len(seen) <= MOST_BARS else []
        )
        blocks.append(Heading({**game.game_columns, **game.seat_columns}[name] or name))
        blocks += [*charted, Details("The figures", [table])] if len(seen) > 1 else [table]
    for place, (name, facts) in enumerate(game.tallies.items(), 1):
        if counts := [row for row in rows.get(f"{name}_mean", ()) if row.of and row.games]:
            blocks += [Heading(facts.description or name), *_tally(f"tally-{place}", counts)]
    return [Section("scores", "The game's own figures", blocks)] if blocks else []


def _by_seat(rows: Sequence[Estimate]) -> Table:
    return estimate_table(["Seat", "Average"], [seat_name(row) for row in rows], rows)


def _tally(chart: str, counts: Sequence[Estimate]) -> list[Block]:
    seen, blocks = [row for row in counts if row.estimate], list[Block]()
    labels = [spaced(row.of) for row in seen]
    if seen:
        table = estimate_table(["Kind", "In one game"], labels, seen)
        charted = bar_chart(chart, labels, seen, "Average in one game") if 1 < len(seen) <= MOST_BARS else []
        blocks += [*charted, Details("The figures", [table]) if charted else table]
    if unseen := [spaced(row.of) for row in counts if not row.estimate]:
        blocks.append(Paragraph(f"Not seen in {counted(counts[0].games, 'game')}: {listed(unseen)}."))
    return blocks


def story_sections(manifest: Manifest) -> list[Section]:
    told: dict[int, Block] = {}
    for name, title in _STORIES.items():
        if (story := manifest.stories.get(name)) and story.game not in told:
            text = Code("\n".join(map(printable, [*story.lines, story.result])))
            told[story.game] = Details(f"{title}: game {story.game}, {counted(story.turns, 'turn')}", [text])
    if not told:
        return []
    intro = "Read one to check that the rules work as you meant. For any other game, use simkit replay."
    return [Section("stories", "What does a game look like?", [Paragraph(intro), *told.values()])]
