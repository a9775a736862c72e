"""The figures that a sweep's report is about, and which of them answers what was asked."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from simkit.analysis.differences import Difference, unpaired_difference
from simkit.analysis.estimates import Estimate
from simkit.analysis.meeting import card_of, moves_for
from simkit.analysis.verdicts import Tolerance
from simkit.analysis.winning import win_together
from simkit.reporting.charts import drawing
from simkit.reporting.findings import FAIRNESS, ROLES, SIDES, STRATEGIES
from simkit.reporting.metric_names import metric_name, move_name
from simkit.reporting.strategy_names import strategy_name
from simkit.reporting.wording import exact_percent, limit_percent, limit_points, printable
from simkit.scenario.target import GAPS, SHARES
from simkit.studies.sweep.estimates import Sweep, SweptCell, seats_compete

ASKED, RATIOS = "asked", "seat-ratio"


@dataclass(frozen=True)
class Measure:
    metric: str
    title: str
    of: str = ""
    place: int | None = None  # in the lineup, for a strategy's figure where the sweep varies that strategy
    is_plain_column: bool = False

    @property
    def column(self) -> str:
        """Of the table of cells."""
        return f"{self.metric}:{self.of}" if self.of and not self.is_plain_column else self.metric

    def key(self, cell: SweptCell) -> tuple[str, str]:
        if self.place is None or not cell.side:
            return self.metric, self.of
        return self.metric, cell.side.manifest.scenario.strategies[self.place]

    def row(self, cell: SweptCell) -> Estimate | None:
        row = cell.rows.get(self.key(cell))
        return row if row and math.isfinite(row.estimate) else None

    def joint(self, cell: SweptCell) -> Estimate:
        """With an interval that holds for all the cells together. The cell must have a `row`."""
        return cell.joint_rows[self.key(cell)]

    def change(self, cell: SweptCell, base: SweptCell) -> Difference | None:
        if cell is base or not (self.row(cell) and self.row(base)):
            return None
        paired = cell.differences.get(self.key(cell)) if self.key(cell) == self.key(base) else None
        return paired or unpaired_difference(self.joint(base), self.joint(cell))

    def limit(self, tolerance: Tolerance) -> str:
        return (limit_points if self.metric in GAPS else limit_percent)(tolerance.max)

    def tick(self, value: float, _: object = None) -> str:
        return (
            exact_percent(value, drawing.share_sign(self.metric)) if self.metric in SHARES else f"{value:,g}"
        )


GAP = Measure("seat_gap", "Gap between the best and worst seats")
RATIO = Measure("seat_ratio", "Best seat's wins over the worst's")
SOLO = Measure("win_share", "Games won by the only player", "0", is_plain_column=True)
TABLE = Measure("table_wins", "Games won by the table")
LOST = Measure("nobody_wins", "Games lost by the table")
SCORE = Measure("score_mean", "Average score", "0", is_plain_column=True)
MINUTES = Measure("minutes_mean", "Average minutes")
CUT_OFF = Measure("unfinished", "Games cut off at the turn cap")


@dataclass(frozen=True)
class Question:
    anchor: str  # of its section
    text: str
    measure: Measure


def questions(sweep: Sweep) -> list[Question]:
    """The first is what `--metric` asks, or else what the game and the keys suggest."""
    found = [*_of_the_table(sweep), *_of_sides(sweep), *_of_strategies(sweep), *_of_cards(sweep)]
    found += [*_of_roles(sweep), *_of_seats(sweep)]
    found += [
        Question("length", "How long does it take?", MINUTES),
        Question("endings", "Do games finish?", CUT_OFF),
    ]
    if not (asked := _asked(sweep)):
        return found
    same = [q for q in found if (q.measure.metric, q.measure.of) == (asked.metric, asked.of)][:1]
    return (same or [Question(ASKED, "What moves the chosen figure?", asked)]) + [
        q for q in found if q not in same
    ]


def _asked(sweep: Sweep) -> Measure | None:
    """Of a metric with several figures, and no OF, the one that surely moves most."""
    name, of = sweep.asked
    rows = {row.of: row for cell in sweep.cells for (metric, _), row in cell.rows.items() if metric == name}
    measures = [_named(row, sweep) for row in rows.values() if of in ("", row.of)]

    def spread(measure: Measure) -> float:
        figures = [row for cell in sweep.cells if (row := measure.row(cell))]
        return max(row.low for row in figures) - min(row.high for row in figures) if figures else -math.inf

    return max(measures, key=spread, default=Measure(name, name, of) if name else None)


def _named(row: Estimate, sweep: Sweep) -> Measure:
    if row.metric == RATIO.metric:
        return RATIO
    game = sweep.game
    move, _, card = row.of.partition(" ")
    if row.metric == "move_use" and row.of not in game.moves:
        title = f"Times a game that players {move_name(move, game)} “{game.cards.get(card, card)}”"
        return Measure(row.metric, printable(title), row.of)
    return Measure(row.metric, metric_name(row, game), row.of)


def _of_the_table(sweep: Sweep) -> Iterator[Question]:
    sides = sweep.sides
    if all(side.manifest.is_for_score for side in sides):
        yield Question("score", "What does it score?", SCORE)
    if sweep.game.cooperative:
        yield Question(FAIRNESS, "How often is it won?", TABLE)
    elif not (sweep.game.sides or any(side.manifest.has_rivals for side in sides)):
        yield Question(FAIRNESS, "How often is it won?", SOLO)
    elif plays_as_one(sweep):
        yield Question("table", "How often is it lost?", LOST)


def plays_as_one(sweep: Sweep) -> bool:
    """A cooperative game that does not declare itself one."""
    won = [
        side for side in sweep.sides if side.manifest.has_rivals and any(w for _, w in side.tally.outcomes)
    ]
    return bool(won) and all(win_together(side.tally, side.manifest.scenario.players) for side in won)


def _of_sides(sweep: Sweep) -> Iterator[Question]:
    rows = (row for side in sweep.sides for row in side.estimates if row.metric == "side_win" and row.games)
    for place, row in enumerate({row.of: row for row in rows}.values(), 1):
        yield Question(f"{SIDES}-{place}", f"How often does “{printable(row.of)}” win?", _named(row, sweep))


def _of_strategies(sweep: Sweep) -> Iterator[Question]:
    lineups = [side.manifest.scenario.strategies for side in sweep.sides if side.manifest.has_rivals]
    if not any(len(set(lineup)) > 1 for lineup in lineups):
        return
    question, first = "How do the strategies do?", lineups[0]
    varied = [place for place, labels in enumerate(zip(*lineups, strict=False)) if len(set(labels)) > 1]
    if varied and len(lineups) == len(sweep.sides):
        title = "Games won by the varied strategy"
        yield Question(STRATEGIES, question, Measure("strategy_win_share", title, place=varied[0]))
        return
    # A strategy that names a varied card is the one on trial; failing that, the odd one out.
    cards = {card for key in sweep.varied if (card := card_of(key, sweep.game))}
    odd = min(first, key=lambda label: (not any(f"={card}" in label for card in cards), first.count(label)))
    yield Question(
        STRATEGIES, question, Measure("strategy_win_share", f"Games won by {strategy_name(odd)}", odd)
    )


def _of_cards(sweep: Sweep) -> Iterator[Question]:
    """For each card whose attributes are varied, the move that names it most."""
    cards = {card: key for key in sweep.varied if (card := card_of(key, sweep.game))}
    for place, (card, key) in enumerate(cards.items(), 1):
        subjects = [
            f"{move} {card}" if move in sweep.game.card_details else move
            for move in moves_for(card, key, sweep.game)
        ]
        rows = [row for cell in sweep.cells for of in subjects if (row := cell.rows.get(("move_use", of)))]
        if used := [row for row in rows if row.estimate > 0]:
            measure = _named(max(used, key=lambda row: row.estimate), sweep)
            yield Question(
                f"card-{place}", f"Do players choose “{printable(sweep.game.cards[card])}”?", measure
            )


def _of_roles(sweep: Sweep) -> Iterator[Question]:
    game, noun = sweep.game, printable(sweep.game.role_noun)
    gap = Measure("role_gap", f"Gap between the best and worst {noun}")
    if (game.roles_dealt or not game.sides) and any(map(gap.row, sweep.cells)):
        yield Question(ROLES, f"Does each {noun} win as often?", gap)


def _of_seats(sweep: Sweep) -> Iterator[Question]:
    if any(seats_compete(side.tally, side.manifest) for side in sweep.sides):
        if sweep.spans_player_counts:
            yield Question(RATIOS, "Is it fair at each number of players?", RATIO)
        yield Question(FAIRNESS, "Is it fair?", GAP)
