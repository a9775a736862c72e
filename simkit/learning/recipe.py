"""The one recipe by which every game is learned. docs/learning.md says how it was chosen."""

from dataclasses import dataclass, replace

ADAPTING_IS_CHEAPER = 8
_FEWEST_BATCHES, _SHORTEST_STRETCH = 400, 8
_SHORT_GAME = 4  # decisions of each seat
_FEWEST_BATCHES_IF_SHORT, _MOST_EXTRA_ENTROPY = 1200, 3.5

Schedule = tuple[float, float]  # from the start of a training to its end


@dataclass(frozen=True)
class Recipe:
    decisions: int = 6_000_000  # at an effort of 1
    shards: int = 32  # games in step. Threads share them out, so the weights do not depend on how many run
    stretch: int = 48  # decisions of each shard between two updates

    # Adam. Both rates fall to nothing.
    actor_rate: float = 0.001
    critic_rate: float = 0.0025
    # The least and the most. It grows with the length of a game, since bluffers in a short one overshoot.
    momentum: tuple[float, float] = (0.5, 0.9)
    weight_decay: float = 0.01
    warm_up: float = 0.06  # of the training, while the critic knows nothing
    averaged_from: float = 0.6  # the player is the actor's average over the rest of the training

    # In units of how much a random move usually matters. Each decision of a long game matters little, and
    # the cost of these would add up. So they are divided by a seat's decisions in a game, to a power.
    entropy: Schedule = (0.25, 0.085)
    entropy_by_length: Schedule = (0.4, 0.55)
    pull: Schedule = (0.3, 1.5)  # towards the magnet
    pull_by_length: Schedule = (0.6, 0.4)
    magnet_batches: float = 50  # over which the magnet averages the actor

    exploration: Schedule = (6.0, 2.0)  # random moves in a game
    most_exploration: float = 0.3  # of the decisions, in a short game
    trembling: Schedule = (1.0, 0.1)  # the share of those moves that the other seats learn to expect

    # Lambda is such that this much of a trace is left after a round of the table, within bounds.
    trace_a_round: float = 0.55
    trace_decay: tuple[float, float] = (0.8, 0.95)
    correction: float = 0.85  # how far what really followed a move corrects the critic's view of it
    discount: float = 0.9999  # of a win, at each decision, so that no player is content to stall
    appraised_above: float = 0.03  # a less likely move is put to the critic only now and then
    # The critic also learns who will be ahead, which it hears of far more often than who wins.
    margin_weight: float = 0.2
    margin_horizon: float = 0.3  # of a game

    outlook: int = 2  # of its own turns, that a player looks ahead with `basic`
    # How well two imagined worlds must agree on a thing for a player to heed it.
    secret_agreement: float = 0.3
    effect_agreement: float = 0.4
    outlook_agreement: float = 0.5

    def for_effort(self, effort: float, decisions_a_seat: float) -> "Recipe":
        """A short training needs smaller batches and longer strides, or it would hardly leave its start.

        In a short game, bluffers that hurry settle too soon. So they also begin with more entropy.
        """
        decisions, is_short = round(self.decisions * effort), decisions_a_seat <= _SHORT_GAME
        batches = _FEWEST_BATCHES_IF_SHORT if is_short else _FEWEST_BATCHES
        stretch = min(max(decisions // (self.shards * batches), _SHORTEST_STRETCH), self.stretch)
        extra_entropy = min(max(effort**-0.4, 1.0), _MOST_EXTRA_ENTROPY) if is_short else 1.0
        length = min(decisions / stretch / (Recipe.decisions / Recipe.stretch), 1.0)
        return replace(
            self,
            decisions=decisions,
            stretch=stretch,
            entropy=(self.entropy[0] * extra_entropy, self.entropy[1]),
            actor_rate=self.actor_rate / max(length, 0.01) ** 0.25,
            magnet_batches=max(self.magnet_batches * length**0.5, 1.0),
        )

    def for_adapting(self, share: float = 1.0) -> "Recipe":
        """For a player that has learned other settings of the same game. `share` scales its decisions."""
        return replace(
            self,
            decisions=round(self.decisions * share / ADAPTING_IS_CHEAPER),
            actor_rate=self.actor_rate / 2,
            critic_rate=self.critic_rate / 2,
            entropy=(self.entropy[0] / 2, self.entropy[1]),
            trembling=(self.trembling[1], self.trembling[1]),
            warm_up=0.1,
        )


RECIPE = Recipe()
