"""The report of `matchups`."""

from itertools import combinations
from typing import TYPE_CHECKING

from simkit.analysis.estimates import data_frame
from simkit.analysis.headline import headline_estimates
from simkit.plurals import counted
from simkit.reporting.charts.drawing import to_png
from simkit.reporting.charts.heat_map import heat_map
from simkit.reporting.document import Block, Chart, Contents, Details, Paragraph, Section
from simkit.reporting.findings import METHOD, Finding, cut_off_findings
from simkit.reporting.publishing import Report
from simkit.reporting.sections.estimates import bar_chart, estimate_table
from simkit.reporting.wording import printable
from simkit.studies.matchups.entrants import ROLES
from simkit.studies.matchups.estimates import Tournament
from simkit.studies.matchups.findings import MIX, TABLE, Teller, mix_is_known
from simkit.studies.matchups.pairs import read_tournament
from simkit.studies.matchups.playing import MatchupNotes
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy

if TYPE_CHECKING:
    from pandas import DataFrame

_METHOD = (
    "Each pair takes alternate seats, and plays every deal twice, changing places in between. So neither "
    "gains from its seats or its cards. A game that nobody wins counts as a half for each.",
    "One entrant is said to beat another only where that holds with the intervals of all pairs widened to "
    "hold together, and the two are not surely level. The intervals that are printed are the usual ones.",
    "The mix is the Nash equilibrium of the table that has the most entropy. A weight's interval covers "
    "every equilibrium of every table within the wider intervals.",
)
_MOST_UNFOLDED = 10


class MatchupsReport(Report):
    """The report on every entrant against every other."""

    @property
    def table(self) -> "DataFrame":
        """Each row's share of the win against each column, or its lead in a game that is played for score."""
        entrants, shares = self._contents.facts["entrants"], self._contents.facts["table"]
        return data_frame(shares, *entrants).astype(float).set_axis(entrants)

    @property
    def mix(self) -> dict[str, float]:
        """Each entrant's weight in the equilibrium. `estimates` has their intervals."""
        return {row.of: row.estimate for row in self._contents.estimates if row.metric == "nash_weight"}


def report_contents(study: StoredStudy) -> Contents:
    runs = [run for _, run in study.played()]
    manifest, by_role = runs[0].manifest, MatchupNotes.of(study.manifest.notes).key == ROLES
    by_wins = read_tournament(study, by_score=False)
    tournament = read_tournament(study, by_score=True) if manifest.game.goal == "score" else by_wins
    noun = printable(manifest.game.role_noun) if by_role else "strategy"
    teller, players = Teller(tournament, noun, study.manifest), manifest.scenario.players
    findings = teller.findings()
    if manifest.game.goal == "not_last":
        findings.append(
            Finding("Its players try not to come last, but this table counts wins.", None, METHOD)
        )
    endings = [row for run in runs for row in headline_estimates(run) if row.metric == "unfinished"]
    document = study_document(
        study,
        kind="Matchups",
        title=printable(study.manifest.name),
        subtitle=f"{manifest.game.title} · {counted(players, 'player')} · "
        f"{counted(len(tournament.entrants), 'entrant')} · {counted(tournament.games, 'finished game')}",
        findings=[*findings, *cut_off_findings(endings, TABLE), teller.advice()],
        sections=[_table_section(tournament, players), _mix_section(tournament, noun)],
        manifests=[run.manifest for run in runs],
        method=_METHOD,
        setup_title="What did the first pair play?",
        answer_leads=True,
    )
    facts = {
        "by": "role" if by_role else "strategy",
        "judged_by": "score" if tournament.by_score else "wins",
        "entrants": tournament.entrants,
        "table": [
            [None if share != share else share for share in row] for row in tournament.table().tolist()
        ],
        "shape": teller.outcome.shape,
        "leaders": teller.outcome.leaders,
    }
    estimates = [
        *by_wins.estimates,
        *tournament.estimates * tournament.by_score,
        *tournament.weights.values(),
    ]
    return Contents(document, [*estimates, *endings], facts=facts)


def _table_section(tournament: Tournament, players: int) -> Section:
    entrants = tournament.entrants
    cells = [[tournament.rows.get((a, b)) for b in entrants] for a in entrants]
    sure = [[tournament.beats(a, b) or tournament.beats(b, a) for b in entrants] for a in entrants]
    result = "lead in points" if tournament.by_score else "share of the wins"
    caption = (
        f"Each row's {result} against each column. Blue wins, orange loses, and grey is level or not sure."
    )
    chart = Chart("matchups", to_png(heat_map(entrants, cells, sure)), f"Heat map. {caption}", caption)
    rows = [tournament.rows[pair] for pair in combinations(entrants, 2)]
    table = estimate_table(["Pair", f"The first one's {result}"], [row.of for row in rows], rows)
    blocks: list[Block] = [chart, table if len(rows) <= _MOST_UNFOLDED else Details("Every pair", [table])]
    if players > 2:
        note = (
            f"The two share the {players} seats{', so 50% is even' * (not tournament.by_score)}. A table "
            "with three or more kinds of player, or with one against all the rest, may go differently."
        )
        blocks.append(Paragraph(note))
    return Section(TABLE, "Who beats whom?", blocks)


def _mix_section(tournament: Tournament, noun: str) -> Section:
    rows = list(tournament.weights.values())
    meaning = (
        f"Pick each {noun} this often, and no other choice beats you in the long run. Two that are nearly "
        "level can share their part in almost any way, which makes their intervals wide."
    )
    blocks: list[Block] = [
        Paragraph(meaning),
        *bar_chart(
            "mix", tournament.entrants, rows * mix_is_known(tournament), "Share of games to pick it in"
        ),
        estimate_table(["Entrant", "Weight"], tournament.entrants, rows),
    ]
    return Section(MIX, "What should a player pick?", blocks)
