"""The one recipe by which every game is learned. docs/learning.md says how it was chosen."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Recipe:
    decisions: int = 10_000_000  # at an effort of 1
    shards: int = 32  # games in step. Threads share them out, so the weights do not depend on how many run
    stretch: int = 48  # decisions of each shard between two updates

    # Where two values are given, training moves from the first to the second.
    actor_rate: float = 0.001  # both rates fall to nothing
    critic_rate: float = 0.002
    entropy: tuple[float, float] = (0.3, 0.02)  # in units of how much a move usually matters
    exploration: tuple[float, float] = (0.1, 0.003)  # the chance of a random move
    warm_up: float = 0.02  # of the training, while the critic knows nothing
    weight_decay: float = 0.01

    trace_decay: float = 0.85  # lambda
    correction: float = 0.3  # how far what really followed a move corrects the critic's view of it
    discount: float = 0.9999  # of a win, at each decision, so that no player is content to stall
    appraised_above: float = 0.03  # a less likely move is put to the critic only now and then

    # How well two imagined worlds must agree on a secret, or on what a move does, for it to be heeded.
    secret_agreement: float = 0.3
    effect_agreement: float = 0.4

    def for_adapting(self) -> "Recipe":
        """For a player that has learned other settings of the same game."""
        return replace(
            self,
            decisions=self.decisions // ADAPTING_IS_CHEAPER,
            actor_rate=self.actor_rate / 2,
            critic_rate=self.critic_rate / 2,
            entropy=(self.entropy[0] / 3, self.entropy[1]),
            warm_up=0.1,
        )


ADAPTING_IS_CHEAPER = 8
RECIPE = Recipe()
