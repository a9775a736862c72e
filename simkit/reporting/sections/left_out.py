"""What every report says where nobody wins, or where seats never move. Imports here stay light."""

from collections.abc import Sequence

from simkit.analysis.intervals import proportion
from simkit.analysis.sharing import shares_wins
from simkit.analysis.winning import games_won, often_unwon, win_together, wins_in_a_game
from simkit.plurals import counted
from simkit.reporting.document import Block, Details, Paragraph, Section, Table
from simkit.reporting.findings import METHOD, Finding
from simkit.reporting.sections.shared_wins import Played
from simkit.reporting.wording import Shown, exact_percent, listed, printable
from simkit.runs.movers import stored_movers

_UNWON = "nobody-wins"
_MOST_NAMED, _MOST_UNFOLDED = 4, 12
# Fewer games, with fewer moves, might well miss a seat that only sometimes moves.
_TELLING_GAMES, _TELLING_MOVES, _FEWEST_GAMES = 100, 200, 10


def with_left_out(runs: Sequence[Played], findings: Sequence[Finding], compared: int = 1) -> list[Finding]:
    """The first run is the designer's own. The report is about the first `compared`; others are trials."""
    leading, trailing = list[Finding](), list[Finding]()
    if finding := _unwon_finding(runs, compared):
        is_common = any(_is_told(played) and often_unwon(played.run.tally) for played in runs[:compared])
        (leading if is_common and not runs[0].run.manifest.game.sides else trailing).append(finding)
    idle: dict[str, list[str]] = {}
    for played in runs[:compared]:
        if sentence := _idle_seats(played):
            idle.setdefault(sentence, []).append(played.name)
    for sentence, names in list(idle.items())[:1]:
        where = [f"Seen in {_some([name for alike in idle.values() for name in alike])}."]
        where = where if len(names) < min(compared, len(runs)) else []
        leading.append(Finding(sentence, None, METHOD, where, "Does every seat get to move?"))
    for note in dict.fromkeys(
        note for played in runs[:compared] for note in played.run.manifest.game.sheet_notes
    ):
        trailing.append(Finding(printable(note), None, METHOD, title="Was the sheet read as you meant?"))
    return [*leading, *findings, *trailing]


def left_out_sections(runs: Sequence[Played]) -> list[Section]:
    if not (told := [played for played in runs if _is_told(played)]):
        return []
    text = (
        "A finished game that nobody wins adds to no seat's share. So a fair share is the share of games "
        "that somebody wins, divided by the number of players."
    )
    if told[0].run.manifest.game.sides:
        text = "A finished game that nobody wins adds to no side's share. A fair share is the seats' average."
    rows = [
        [played.name, str(_unwon(played)) if played.has_own_deals else _unwon(played).value, _fair(played)]
        for played in runs
        if played.run.tally.finished
    ]
    table = Table(["Run", "Games that nobody wins", "Fair share"], rows)
    blocks: list[Block] = [
        Paragraph(text),
        table if len(rows) <= _MOST_UNFOLDED else Details("Every run", [table]),
    ]
    title = "How often is it lost?" if all(map(_is_cooperative, told)) else "Does somebody always win?"
    return [Section(_UNWON, title, blocks)]


def _is_cooperative(played: Played) -> bool:
    return win_together(played.run.tally, played.run.manifest.scenario.players)


def _is_told(played: Played) -> bool:
    """Losing is no news without rivals, nor where the finding on shared wins gives a team's win rate."""
    tally = played.run.tally
    if not tally.ends["loss"] or not played.run.manifest.has_rivals:
        return False
    return not (_is_cooperative(played) and shares_wins(tally) and played.has_own_deals and played.teams)


def _unwon(played: Played) -> Shown:
    tally = played.run.tally
    return played.shown(proportion(tally.ends["loss"], tally.finished, played.looks))


def _fair(played: Played) -> str:
    return exact_percent(wins_in_a_game(played.run.tally) / played.run.manifest.scenario.players)


def _unwon_finding(runs: Sequence[Played], compared: int) -> Finding | None:
    told = [played for played in runs[:compared] if _is_told(played)]
    common = [played for played in runs if _is_told(played) and often_unwon(played.run.tally)]
    if not (told or common):
        return None
    first = next((played for played in told if played in common), (told or common)[0])
    where = f" ({first.name})" if compared > 1 or first is not runs[0] else ""
    # Trials that are like the designer's own game add nothing to it.
    own_is_common = runs[0] in common
    others = [
        played
        for played in common
        if played is not first
        and (played in told or not own_is_common or not games_won(played.run.tally).estimate)
    ]
    others.sort(key=lambda played: games_won(played.run.tally).estimate)
    shares = [
        f"{_unwon(p).value if games_won(p.run.tally).estimate else 'every game'} with {p.name}"
        for p in others
    ]
    points = [f"Other games with no winner: {_some(shares)}."] if others else []
    return Finding(_unwon_in_words(first, where), None, _UNWON, points, is_warning=bool(common))


def _unwon_in_words(played: Played, where: str) -> str:
    tally, players = played.run.tally, played.run.manifest.scenario.players
    game = "finished game" if tally.ends["turn_cap"] else "game"
    lead = f"With {played.name}, nobody" if where else "Nobody"
    if tally.ends["loss"] == tally.finished:
        return (
            f"{lead} wins any game: all {counted(tally.finished, game)} ended with no winner. Unless it is "
            "meant to be that hard, check that the rules can reach kit.win."
        )
    unwon = _unwon(played)
    share = unwon.followed_by(f" of {game}s") if played.has_own_deals else f"{unwon.value} of {game}s"
    if _is_cooperative(played):
        return f"The players win or lose together, and lose {share}{where}."
    if not often_unwon(tally) or played.run.manifest.game.sides:
        return f"{lead} wins {share}: {tally.ends['loss']:,} of {tally.finished:,}."
    return (
        f"{lead} wins {share}. That leaves less to share, so each seat's fair share is {_fair(played)}, "
        f"not {exact_percent(1 / players)}."
    )


def _idle_seats(played: Played) -> str | None:
    run, question = played.run, "is kit.end_turn called at the end of each turn?"
    players = run.manifest.scenario.players
    if players == 1:
        return None
    movers = stored_movers(run)
    if not movers.games:
        # Nothing says who moved, but the rows do show whether a second turn ever began.
        if run.tally.finished >= _TELLING_GAMES and max(run.tally.values["turns", None]) == 1:
            return (
                "Every finished game ended in its first turn, so the other seats never had a turn. "
                f"If they are meant to have one, {question}"
            )
        return None
    is_telling = movers.games >= (_FEWEST_GAMES if movers.moves >= _TELLING_MOVES else _TELLING_GAMES)
    idle = [str(seat + 1) for seat in range(players) if seat not in movers.seats]
    if not (idle and is_telling):
        return None
    who, they = (f"Seats {listed(idle)}", "they are") if len(idle) > 1 else (f"Seat {idle[0]}", "it is")
    games = f"in the {movers.games:,} games that were traced"
    return f"{who} never moved {games}. If {they} meant to move, {question}"


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return "; ".join([*names[:_MOST_NAMED], *([f"and {rest} more"] if rest > 0 else [])])
