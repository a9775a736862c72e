"""Which of a sheet's cards get used?"""

from simkit.analysis.traced.card_use import card_uses
from simkit.plurals import counted
from simkit.reporting.document import Block, Details, Paragraph, Section, Table
from simkit.reporting.metric_names import move_name
from simkit.reporting.wording import listed, number
from simkit.runs.storage.stored import StoredRun

_MOST_UNFOLDED, _MOST_NAMED = 25, 12


def card_use_sections(run: StoredRun) -> list[Section]:
    game = run.manifest.game
    if not run.manifest.scenario.attributes or not (uses := card_uses(run)):
        return []
    by_card = {card: [each[card] for each in uses.values()] for card in next(iter(uses.values()))}
    text = (
        "How often the players choose each card in a game, all seats together. "
        "What the rules do with a card unasked is not counted."
    )
    if unused := [
        game.cards[card] for card, rows in by_card.items() if not any(row.estimate for row in rows)
    ]:
        names = listed(unused) if len(unused) <= _MOST_NAMED else counted(len(unused), "kind")
        text += f" No move chose {names}, so this run does not show what choosing them would do."
    cells = [
        [game.cards[card], *(str(number(row)) if row.estimate else "never" for row in rows)]
        for card, rows in by_card.items()
    ]
    table = Table(["Card", *(move_name(move, game) for move in uses)], cells)
    blocks: list[Block] = [
        Paragraph(text),
        table if len(cells) <= _MOST_UNFOLDED else Details("Every card", [table]),
    ]
    return [Section("card-use", "Which cards get used?", blocks)]
