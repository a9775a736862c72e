"""A strategy for any game: mostly the first legal move. Use it as `--set strategies=first_move.py`."""

from simkit.kit import Group, Strategy, option, random_below, random_fraction, rule


class Parameters(Group):
    whim: float = option(0.0, "The chance of picking at random instead", max=1)


@rule
def first_move(state, rules, player, moves):
    if random_fraction(player.random) < player.whim:
        return moves.move[random_below(player.random, moves.size)]
    return moves.move[0]


STRATEGY = Strategy(first_move, "Takes the first legal move.", Parameters)
