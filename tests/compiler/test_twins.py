"""Rules whose compiled form is vector code give what their plain Python form does."""

import numpy as np
import pytest

from simkit import kit
from simkit.compiler.kernel_cache import compile_kernel
from simkit.compiler.primitives.memory import claim, record_at
from simkit.compiler.primitives.neurons import NEURONS, new_table, row_of, sum_of
from simkit.compiler.primitives.rows import RUN_LENGTH, bits_of_run, run_holds
from simkit.contract.limits import MAX_LEGAL_MOVES
from simkit.errors import RuleError
from simkit.loading.finder import find_rulebook

LEGAL = find_rulebook("whist").legal.dtype


@kit.rule
def read_run(lists, start, end, value, found):
    moves = record_at(lists, 0)
    found[0], found[1] = run_holds(moves.move, start, end, value), bits_of_run(moves.move, start, end, 127)


def test_a_run_is_read_up_to_its_end_and_no_further():
    lists, chance = np.zeros(1, LEGAL), np.random.default_rng(0)
    compiled, plain = np.zeros((2, 2), np.int64)
    kernel, seen = compile_kernel(read_run, (lists, 0, 0, 0, compiled)), set()
    for _ in range(300):
        lists["size"], lists["move"][0, :40] = 40, chance.integers(300, size=40)
        start, length, place = chance.integers([20, RUN_LENGTH + 3, RUN_LENGTH + 3]).tolist()
        arguments = lists, start, start + length, int(lists["move"][0, start + place])
        kernel(*arguments, compiled)
        read_run(*arguments, plain)
        assert compiled.tolist() == plain.tolist()
        seen.add(plain[0])
    assert seen == {0, 1}


@kit.rule
def offer_set(lists, cards):
    kit.offer_cards(record_at(lists, 0), 3, cards)


@pytest.mark.parametrize("already", [0, 5, MAX_LEGAL_MOVES - 62])
@pytest.mark.parametrize("cards", [[], [0], [61], range(3, 11), range(0, 62, 7), range(62)])
def test_a_set_of_cards_is_offered_in_order_after_what_was_there(cards, already):
    for offer in (offer_set, compile_kernel(offer_set, (np.zeros(1, LEGAL), 0))):
        lists = np.zeros(1, LEGAL)
        lists["size"], lists["move"] = already, 1
        offer(lists, sum(1 << card for card in cards))
        offered = lists["move"][0, : lists["size"][0]].tolist()
        assert offered == [1] * already + [kit.make_move(3, card) for card in cards]


@pytest.mark.parametrize(
    ("already", "cards", "message"),
    [(0, -1, "cannot be negative"), (0, 1 << 62, "62 kinds"), (MAX_LEGAL_MOVES - 1, 3, "4,096")],
)
def test_what_cannot_be_offered_is_refused(already, cards, message):
    lists = np.zeros(1, LEGAL)
    lists["size"] = already
    with pytest.raises(Exception, match="a rule was broken"):
        compile_kernel(offer_set, (lists, 0))(lists.copy(), cards)
    with pytest.raises(RuleError, match=message):
        offer_set(lists, cards)


@kit.rule
def sum_row(table, total):
    total[0] = sum_of(row_of(table, 1))


def test_a_layer_is_summed_whole():
    table, total = new_table(3, np.float32), np.zeros(1)
    table[:] = np.arange(3 * NEURONS).reshape(3, -1)
    for run in (sum_row, compile_kernel(sum_row, (table, total))):
        total[0] = 0
        run(table, total)
        assert total[0] == sum(range(NEURONS, 2 * NEURONS))


@kit.rule
def claim_all(takers, thread, got):
    for piece in range(len(takers)):
        got[piece] = claim(takers, piece, thread)


def test_a_thread_gets_the_work_that_is_free_or_already_its_own():
    got = np.zeros(3, np.int64)
    for run in (claim_all, compile_kernel(claim_all, (got, 0, got))):
        takers = np.array([0, 1, 2])
        run(takers, 2, got)
        assert (got.tolist(), takers.tolist()) == ([1, 0, 1], [2, 1, 2])
