"""A policy gradient for Pgx's Leduc poker, with play and update in one function that JAX compiles.

It is a cheap learner: one network of two layers of 64, a value head, and one pass over each batch.
"""

from typing import Any

import jax
import jax.numpy as jnp
import optax
import pgx
from pgx.experimental import auto_reset

from benchmarks.measuring import Contestant

_GAMES, _STEPS, _UPDATES = 256, 6, 20  # a batch has as many decisions as simkit's
_NEURONS, _ENTROPY, _RATE = 64, 0.05, 0.001


def _judge(layers: Any, seen: Any, legal: Any) -> tuple[Any, Any]:
    """The log of each move's chance, and the value to the mover."""
    signal = seen.astype(jnp.float32)
    for weights, bias in layers[:-1]:
        signal = jax.nn.relu(signal @ weights + bias)
    outputs = signal @ layers[-1][0] + layers[-1][1]
    return jax.nn.log_softmax(jnp.where(legal, outputs[..., 1:], -1e9)), outputs[..., 0]


def _loss(layers: Any, seen: Any, legal: Any, moves: Any, returns: Any) -> Any:
    logs, values = _judge(layers, seen, legal)
    chosen, errors = jnp.take_along_axis(logs, moves[..., None], -1)[..., 0], returns - values
    entropy = -(jnp.exp(logs) * logs).sum(-1)
    return (errors**2 / 2 - chosen * jax.lax.stop_gradient(errors) - _ENTROPY * entropy).mean()


def leduc_training() -> Contestant:
    game, adam = pgx.make("leduc_holdem"), optax.adam(_RATE)
    step = jax.vmap(auto_reset(game.step, game.init))

    def update(carried: Any, key: Any) -> tuple[Any, None]:
        layers, moments, states = carried

        def play(now: Any, key: Any) -> tuple[Any, Any]:
            keys = jax.random.split(key, _GAMES + 1)
            logs, _ = _judge(layers, now.observation, now.legal_action_mask)
            moves = jax.random.categorical(keys[0], logs)
            after = step(now, moves, keys[1:])
            decision = now.observation, now.legal_action_mask, moves
            return after, (decision, now.current_player, after.rewards, after.terminated)

        def carry_back(later: Any, outcome: Any) -> tuple[Any, Any]:
            rewards, ended = outcome
            return (rewards + later * ~ended[:, None],) * 2

        states, (decisions, seats, *outcomes) = jax.lax.scan(play, states, jax.random.split(key, _STEPS))
        _, returns = jax.lax.scan(carry_back, jnp.zeros((_GAMES, 2)), outcomes, reverse=True)
        own = jnp.take_along_axis(returns, seats[..., None], -1)[..., 0]
        changes, moments = adam.update(jax.grad(_loss)(layers, *decisions, own), moments)
        return (optax.apply_updates(layers, changes), moments, states), None

    @jax.jit
    def updates(carried: Any, key: Any) -> Any:
        keys = jax.random.split(key, _UPDATES + 1)
        return jax.lax.scan(update, carried, keys[1:])[0], keys[0]

    key = jax.random.PRNGKey(0)
    widths = game.observation_shape[0], _NEURONS, _NEURONS, 1 + game.num_actions
    layers = [
        (jax.random.normal(own, (inputs, outputs)) / inputs**0.5, jnp.zeros(outputs))
        for own, inputs, outputs in zip(jax.random.split(key, 3), widths, widths[1:], strict=False)
    ]
    progress = [(layers, adam.init(layers), jax.vmap(game.init)(jax.random.split(key, _GAMES))), key]

    def train() -> float:
        progress[:] = jax.block_until_ready(updates(*progress))
        return _UPDATES * _STEPS * _GAMES

    train(), train()  # compiles, and again once the types of its own results are known
    return train
