"""A change that the players never met, in words."""

from collections.abc import Iterable, Sequence

from simkit.analysis.meeting import Choices, Shunned, changed_attributes, shunned
from simkit.plurals import counted
from simkit.reporting.findings import METHOD, Finding
from simkit.reporting.metric_names import move_name
from simkit.reporting.wording import printable, some_of
from simkit.runs.storage.manifest import GameFacts
from simkit.runs.storage.stored import StoredRun

NOT_TESTED = "What was not tested?"
BETTER_PLAYERS = (
    "Try again with players that learn the game, or give strategies a player who uses the change."
)


def no_game_differed(games: int) -> str:
    which = f"All {games:,} games" if games > 1 else f"The {counted(games, 'game')}"
    return f"{which} ended exactly as before, so the players never met the change, or never chose to use it."


def shunned_in_words(found: Sequence[Shunned], game: GameFacts) -> str:
    """Such as: the players never choose to buy “Library”."""
    seldom = "hardly ever" if any(each.share for each in found) else "never"
    return f"the players {seldom} choose {some_of(list(dict.fromkeys(_options(found, game))))}"


def _options(found: Iterable[Shunned], game: GameFacts) -> Iterable[str]:
    for each in found:
        card, move = printable(game.cards.get(each.card, "")), printable(move_name(each.move, game))
        is_one_word = move.isalpha() and each.move in game.card_details
        yield (f"to {move} “{card}”" if is_one_word else f"“{card}”") if card else f"the move “{move}”"


def unused_card_findings(run: StoredRun) -> list[Finding]:
    """For a scenario that adds or reprices cards of the game's own sheet."""
    if not ((keys := changed_attributes(run.manifest)) and (found := shunned(keys, Choices(run)))):
        return []
    them = "a card" if len(found) == 1 else "some cards"
    sentence = f"Your change to {them} was not tested: {shunned_in_words(found, run.manifest.game)}."
    return [Finding(sentence, None, METHOD, title=NOT_TESTED)]
