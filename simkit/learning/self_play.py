"""Playing games to learn from.

The actor is the player's network, in floats. At each decision a critic, which sees everything, appraises the
state after each likely move, all with the same luck. So one decision teaches the actor about all its moves.
"""

import math
from functools import lru_cache
from typing import Any

from simkit.compiler.codegen import Function
from simkit.compiler.primitives.integers import is_below, lowest_bit, require
from simkit.compiler.primitives.memory import claim, clear_record, copy_record, record_at, told_to_stop
from simkit.compiler.primitives.neurons import (
    NEURONS,
    Layer,
    differing,
    dot,
    relu,
    row_of,
    set_row,
    without_lowest_bit,
)
from simkit.compiler.rule import large_rule, rule
from simkit.contract.complaints import ENDLESS_TURN, NO_LEGAL_MOVE, NO_SUCH_SEAT
from simkit.contract.limits import MAX_MOVES_A_TURN
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Rules, State, Stream
from simkit.engine.refereeing import game_opener, seat_players, start_game
from simkit.kit.randomness import random_below, random_fraction
from simkit.kit.turns import past_the_cap
from simkit.learning.encoding import ACTOR, CRITIC, FIRST_BIAS, SECOND, SECOND_BIAS, VALUES
from simkit.learning.gradients import learn_from
from simkit.learning.situations import is_banned, list_actors_settings, list_critics_settings
from simkit.learning.tape import (
    CRITIC_LAYER,
    GAINS_LAYER,
    LAYERS_A_STEP,
    MOST_MOVES,
    MOVE_LAYERS,
    SPARE_LAYERS,
    VALUE_LAYER,
    VIEW_LAYER,
    context_and_gains,
    times_matrix,
)
from simkit.players.goals import SCORE, make_payoff
from simkit.players.learned.network import ADVICE_BONUS, sum_rows
from simkit.players.learned.senses import (
    VIEW_BIAS,
    list_view,
    make_senses,
    row_for,
)
from simkit.players.learned.slots import standing_slots
from simkit.players.restrictions import make_ban_filter

_MOST_MOVES_BETWEEN = 20_000  # of two decisions, for a learner that hardly ever has one
_MOST_REACH = 3.0
_PROBE_ONE_IN = 8  # decisions, at which a random move is appraised too, to learn how much moves matter


@lru_cache(maxsize=64)
def make_self_play(book: Rulebook, decide: Function) -> Function:
    """If the lesson is for one player `alone`, that is the lineup's first, and `decide` moves the others."""
    setup, legal_moves, open_game = book.game.setup, book.game.legal_moves, game_opener(book)
    advance, payoff = make_senses(book).advance, make_payoff(book)
    weigh_moves, appraise_moves = _make_actor(book), _make_critic(book)
    without_banned = make_ban_filter(book)

    @large_rule
    def reach_decision(
        shard: Any, situations: Any, lesson: Any, tape: Any, mind: Any, seating: Any, job: Any
    ) -> bool:
        (lineup, players, arrays), state, legal = seating, shard.state, tape.legal
        rota, settings, bans = situations
        for _ in range(_MOST_MOVES_BETWEEN):
            if told_to_stop(job):
                break
            if not shard.playing:
                shard.situation = (shard.game + 1) // len(lineup) % len(rota)
            situation = record_at(rota, shard.situation)
            rules = record_at(settings, situation.rules)
            if not shard.playing:
                shard.game, shard.playing, shard.moves_this_turn = shard.game + 1, True, 0
                clear_record(state)
                start_game(state, rules.players, lesson.seed, shard.game, 1)
                open_game(state, rules, lesson.seed, shard.game, True)
                seat_players(players, lineup, lesson.seed, shard.game, True)
                setup(state, rules)
                for seat in range(rules.players):
                    shard.reach[seat] = 1.0
            if state.over or past_the_cap(state, rules):
                shard.playing = False
                if tape.steps_used and not tape.steps[tape.steps_used - 1].ends_game:
                    step = tape.steps[tape.steps_used - 1]
                    step.ends_game = True
                    for seat in range(rules.players):
                        step.payoff[seat] = payoff(state, rules, seat, lesson.goal)
                continue
            shard.moves_this_turn = shard.moves_this_turn + 1 if shard.turn == state.turns else 0
            shard.turn = state.turns
            require(shard.moves_this_turn < MAX_MOVES_A_TURN, ENDLESS_TURN)
            require(is_below(state.seat, rules.players), NO_SUCH_SEAT)
            legal.size = 0
            legal_moves(state, rules, legal)
            require(legal.size > 0, NO_LEGAL_MOVE)
            if is_banned(situation, shard.game, state.seat, rules.players):
                allowed = without_banned(record_at(bans, situation.ban), legal, mind.options)
                legal.size = allowed.size
                for index in range(allowed.size):
                    legal.move[index] = allowed.move[index]
            player, move = record_at(players, state.seat), legal.move[0]
            if legal.size > 1:
                if not lesson.alone or player.lineup_index == 0:
                    return True
                move = decide(state, rules, player, legal, arrays, job)
            advance(state, rules, move, mind.options)
        return False

    @rule
    def self_play(jobs: Any, shared: Any, own: Any) -> None:
        situations, lessons, senses, (table, magnet), (shards, takers), lineup, seated = shared
        tapes, minds, plan, layers, gradients, arrays, thread = own
        job, lesson = record_at(jobs, 0), record_at(lessons, 0)
        tape, mind = record_at(tapes, 0), record_at(minds, 0)
        actor, critic = record_at(senses, ACTOR), record_at(senses, CRITIC)
        for index in range(job.done, job.count):
            if not claim(takers, index, thread):
                continue
            job.done, shard = index, record_at(shards, index)
            tape.steps_used = tape.moves_used = tape.rows_used = 0
            while reach_decision(shard, situations, lesson, tape, mind, (lineup, seated[index], arrays), job):
                if tape.steps_used == lesson.stretch or tape.moves_used > MOST_MOVES // 2:
                    break
                situation = record_at(situations[0], shard.situation)
                rules = record_at(situations[1], situation.rules)
                weigh_moves(shard, rules, (situation, lesson), actor, table, tape, mind, plan, layers)
                _choose(tape.steps[tape.steps_used], tape, lesson, shard.stream)
                _note_reach(tape.steps[tape.steps_used], tape, lesson, shard, rules.players)
                appraise_moves(shard, rules, (situation, lesson), critic, table, tape, mind, layers)
                tape.steps_used += 1
            learn_from(tape, shard, len(lineup), lesson, critic.first_row, (table, magnet), layers, gradients)

    return self_play


def _make_actor(book: Rulebook) -> Function:
    *_, perceive, list_move = make_senses(book)

    @large_rule
    def weigh_moves(
        shard: Any,
        rules: Rules,
        setting: Any,
        actor: Any,
        table: Any,
        tape: Any,
        mind: Any,
        plan: Any,
        layers: Any,
    ) -> None:
        step, legal, own = tape.steps[tape.steps_used], tape.legal, tape.steps_used * LAYERS_A_STEP
        advice = perceive(shard.state, rules, legal, shard.stream, actor, mind, plan)
        step.seat, step.ends_game, step.first_row = shard.state.seat, False, tape.rows_used
        (situation, lesson), end = setting, list_view(mind.sight, actor, tape.rows, tape.rows_used)
        step.end_row = end = list_actors_settings(
            situation, shard.game, step.seat, rules.players, lesson.actor_settings, tape.rows, end
        )
        seen = sum_rows(row_of(table, VIEW_BIAS), table, 0, tape.rows, step.first_row, end)
        set_row(layers, own + VIEW_LAYER, relu(seen))
        context, gains = context_and_gains(table, layers, own + VIEW_LAYER)
        set_row(layers, own + GAINS_LAYER, gains)
        step.first_move, step.end_move = tape.moves_used, tape.moves_used + legal.size
        for index in range(step.first_move, step.end_move):
            option = tape.moves[index]
            option.move, option.first_row = legal.move[index - step.first_move], end
            option.end_row = end = list_move(rules, option.move, advice, actor, mind, tape.rows, end)
            layer = relu(sum_rows(context, table, 0, tape.rows, option.first_row, end))
            set_row(layers, MOVE_LAYERS + index, layer)
            option.bonus = ADVICE_BONUS * (option.move == advice)
            option.score = dot(layer, gains) + option.bonus
        tape.moves_used, tape.rows_used = step.end_move, end

    return weigh_moves


@rule
def _choose(step: Any, tape: Any, lesson: Any, stream: Stream) -> None:
    """Also picks the moves to appraise, and gives them weights that are their chances on average."""
    best, total, weights, moves = -math.inf, 0.0, 0.0, step.end_move - step.first_move
    for index in range(step.first_move, step.end_move):
        best = max(best, tape.moves[index].score)
    for index in range(step.first_move, step.end_move):
        tape.moves[index].chance = math.exp(max(tape.moves[index].score - best, -30.0))
        total += tape.moves[index].chance
    ticket, step.chosen = random_fraction(stream), step.first_move
    for index in range(step.first_move, step.end_move):
        option = tape.moves[index]
        option.chance /= total
        step.chosen = index if ticket >= 0 else step.chosen
        ticket -= option.chance + lesson.exploration * (1 / moves - option.chance)
        is_appraised = option.chance >= lesson.appraised_above * random_fraction(stream)
        option.weight = max(option.chance, lesson.appraised_above) * is_appraised
        weights += option.weight
    chosen = tape.moves[step.chosen]
    step.on_policy = min(
        chosen.chance / (chosen.chance + lesson.exploration * (1 / moves - chosen.chance)), 1.0
    )
    if not weights:
        chosen.weight = weights = 1.0
    for index in range(step.first_move, step.end_move):
        tape.moves[index].weight /= weights


@rule
def _note_reach(step: Any, tape: Any, lesson: Any, shard: Any, players: int) -> None:
    """A seat must not learn to expect the others' exploring moves, so what follows them counts for less."""
    chance, evenly = tape.moves[step.chosen].chance, 1 / (step.end_move - step.first_move)
    ratio = (chance + lesson.trembling * (evenly - chance)) / (
        chance + lesson.exploration * (evenly - chance)
    )
    step.reach = shard.reach[step.seat]
    for seat in range(players):
        if seat != step.seat:
            shard.reach[seat] = min(shard.reach[seat] * ratio, _MOST_REACH)


def _make_critic(book: Rulebook) -> Function:
    (glance, advance, look_ahead, _, _), payoff = make_senses(book), make_payoff(book)
    (own_standing, between_standings), has_rivals = standing_slots(book), not book.game.cooperative

    @rule
    def note_margins(view: Any, players: int, seat: int, lesson: Any, values: Any) -> None:
        """How far each seat's standing is above the average, after its value for the goal."""
        total = 0
        for offset in range(players * (has_rivals and players > 1)):
            total += view.slots[own_standing + offset * between_standings]
        for offset in range(players):
            margin = view.slots[own_standing + offset * between_standings] - total / players
            values[players + seat + offset - players * (seat + offset >= players)] = (
                margin * lesson.margin_scale
            )

    @large_rule
    def appraise(
        state: State,
        rules: Rules,
        view: Any,
        seat: int,
        lesson: Any,
        table: Any,
        first: int,
        layers: Any,
        own: int,
        values: Any,
    ) -> None:
        """What the state is worth to each seat, from the critic's first layer in `layers`."""
        players = rules.players
        note_margins(view, players, seat, lesson, values)
        if state.over or past_the_cap(state, rules):
            for other in range(players):
                values[other] = payoff(state, rules, other, lesson.goal)
            return
        second = row_of(table, first + SECOND_BIAS)
        second = relu(times_matrix(second, table, first + SECOND, layers, own + CRITIC_LAYER))
        set_row(layers, own + VALUE_LAYER, second)
        for offset in range(players):
            other = seat + offset - players * (seat + offset >= players)
            output = dot(second, row_of(table, first + VALUES + offset))
            if lesson.goal == SCORE:
                values[other] = lesson.sign * state.score[other] + lesson.score_scale * output
            else:
                values[other] = 1 / (1 + math.exp(min(-output, 30.0)))
            values[players + other] += dot(second, row_of(table, first + VALUES + players + offset))

    @large_rule
    def appraise_moves(
        shard: Any, rules: Rules, setting: Any, critic: Any, table: Any, tape: Any, mind: Any, layers: Any
    ) -> None:
        """Makes the chosen move, in the shard's state."""
        situation, lesson = setting
        state, step, first = shard.state, tape.steps[tape.steps_used], critic.first_row
        seat, own, chosen = step.seat, tape.steps_used * LAYERS_A_STEP, tape.moves[step.chosen]
        copy_record(state, mind.world)
        choices, turn = advance(state, rules, chosen.move, mind.options), mind.world.turns
        glance(state, rules, seat, choices, critic, mind.sight)
        if critic.outlook:
            copy_record(state, mind.further)
            look_ahead(mind.further, rules, seat, turn, choices, critic, mind, mind.sight)
        step.is_final = state.over or past_the_cap(state, rules)
        step.first_critic_row = tape.rows_used
        end = list_view(mind.sight, critic, tape.rows, tape.rows_used)
        step.end_critic_row = tape.rows_used = list_critics_settings(
            situation, shard.game, seat, rules.players, lesson, tape.rows, end
        )
        seen = sum_rows(
            row_of(table, first + FIRST_BIAS), table, first, tape.rows, step.first_critic_row, tape.rows_used
        )
        set_row(layers, own + CRITIC_LAYER, relu(seen))
        appraise(state, rules, mind.sight, seat, lesson, table, first, layers, own, step.value)
        note_margins(mind.sight, rules.players, seat, lesson, step.margin)
        chosen.value = step.value[seat]
        for other in range(2 * rules.players):
            step.expected[other] = chosen.weight * step.value[other]

        probe = step.first_move + random_below(
            shard.stream, (step.end_move - step.first_move) * _PROBE_ONE_IN
        )
        for index in range(step.first_move, step.end_move):
            option = tape.moves[index]
            if index == step.chosen or not (option.weight or index == probe):
                continue
            copy_record(mind.world, mind.trial)
            choices = advance(mind.trial, rules, option.move, mind.options)
            glance(mind.trial, rules, seat, choices, critic, mind.after)
            if critic.outlook:
                copy_record(mind.trial, mind.further)
                look_ahead(mind.further, rules, seat, turn, choices, critic, mind, mind.after)
            set_row(
                layers,
                SPARE_LAYERS + CRITIC_LAYER,
                relu(_updated(seen, table, critic, mind.sight, mind.after)),
            )
            appraise(
                mind.trial,
                rules,
                mind.after,
                seat,
                lesson,
                table,
                first,
                layers,
                SPARE_LAYERS + 0,
                tape.values,
            )
            option.value = tape.values[seat]
            for other in range(2 * rules.players):
                step.expected[other] += option.weight * tape.values[other]
        if probe < step.end_move:
            shard.probes += 1
            shard.stakes += abs(tape.moves[probe].value - step.expected[seat])

    return appraise_moves


@rule
def _updated(total: Layer, table: Any, senses: Any, before: Any, after: Any) -> Layer:
    """The sum of the rows of one view, from that of another which differs little."""
    for block in range(senses.blocks):
        changed = differing(before.slots, after.slots, block) & senses.heeded[block]
        while changed:
            slot = block * NEURONS + lowest_bit(changed)
            total = total + row_of(table, senses.first_row + row_for(senses.seen[slot], after.slots[slot]))
            total = total - row_of(table, senses.first_row + row_for(senses.seen[slot], before.slots[slot]))
            changed = without_lowest_bit(changed)
    return total
