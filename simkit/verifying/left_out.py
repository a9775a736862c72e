"""Parts of a game that are written but never given to `Game`: a likely cause of whatever then fails."""

from simkit.contract.game import Game

_PARTS = {
    "prepare": "prepare",
    "resample": "resample",
    "standing": "standing",
    "options": "Options",
    "rules": "Rules",
}


def left_out(game: Game) -> dict[str, str]:
    """Advice, by the keyword that is missing."""
    names = game.setup.__globals__
    return {
        keyword: f"`{name}` is defined, but the game does not use it: add `{keyword}={name}` to `Game(...)`"
        for keyword, name in _PARTS.items()
        if getattr(game, keyword) is getattr(Game, keyword)
        and callable(names.get(name))
        and names[name] is not getattr(Game, keyword)
    }
