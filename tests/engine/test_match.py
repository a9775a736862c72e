"""Stepping through a game with `simkit.Match`."""

import json
from dataclasses import replace

import pytest

import simkit
from simkit import InputError, Match, RuleError, kit
from simkit.engine import match_play, watchdog
from simkit.kit import Move, PerSeat, Pile, Zone, field, rule
from tests.engine import spies


def play_to_the_end(match, strategy=None):
    while match.to_move:
        match.step(strategy)
    return match


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("werewolf", {"rules.seer": True, "strategies": "basic:mistakes=0.3"}),
        ("tough-luck", {"strategies": ["basic", "random", "basic", "random"], "rotate": True}),
        ("trump-the-loser", {"strategies": ["search:worlds=4", "basic", "random"], "players": 3}),
    ],
)
def test_compiled_strategies_play_the_runs_own_game(game, settings, tmp_path):
    run = simkit.run(game, set=settings, seed=5, games=4, out=tmp_path)
    match, moves = Match(game, set=settings, seed=5, game=3), 0
    while match.to_move:
        match.suggest("random")
        match.step("random")
        match.undo()
        assert match.suggest() == match.step()
        moves += 1
    seats = run.table("seats").query("game == 3")
    assert match.result.winners == seats.query("win > 0")["seat"].tolist()
    assert match.result.scores == seats["score"].tolist()
    assert moves == len(run.table("moves").query("game == 3"))
    told = " ".join(
        line.partition(": ")[2] if line.startswith("Turn ") else line
        for line in simkit.replay(tmp_path, 3).lines
    )
    assert " ".join(match.log(None)) == told


def test_compiled_a_named_strategy_plays_as_if_it_were_seated():
    seated = play_to_the_end(Match("werewolf", set={"strategies": "random"}))
    assert play_to_the_end(Match("werewolf"), "random").log(None) == seated.log(None)
    assert play_to_the_end(Match("werewolf")).log(None) != seated.log(None)


def test_a_view_is_plain_data_in_words():
    match = Match(spies.GAME)
    hand = match.view(None)["seats"][1]["hand"]
    match.play("look at seat 2")
    lacked = next(card for card in spies.Card.words if card not in hand)
    match.play(f"own up to having no {lacked}")
    view = match.view(1)
    assert json.loads(json.dumps(view)) == view
    assert (view["to_move"], view["turn"], view["table"]["phase"]) == (3, 3, "act")
    assert list(view["table"]) == ["phase", "deck", "safe", "table"]
    assert view["table"]["deck"] == {"size": 19, "known": [], "lacks": []}
    mine, second = view["seats"][:2]
    assert second["hand"] == {"size": 4, "known": hand, "lacks": [lacked]}
    assert match.view(3)["seats"][1]["hand"] == {"size": 4, "known": [], "lacks": [lacked]}
    assert second["cup"] == {"size": 2} and "role" not in second
    assert mine["role"] in spies.Role.words and len(mine["cup"]) == 2 and mine["out"] is False
    assert match.log(1)[0] == f"Seat 1 sees {', '.join(hand)}."
    assert "sees" not in " ".join(match.log(3))


def test_a_sealed_move_is_seen_and_heard_by_its_maker_alone():
    match = Match("werewolf")
    match.play("vote for seat 4")
    assert match.view(1)["seats"][0]["chosen"] == "vote for seat 4"
    assert "chosen" not in match.view(2)["seats"][0]
    assert match.log(1)[-1] == match.log(None)[-1] == "Seat 1 chooses vote for seat 4, in secret."
    assert match.log(2)[-1] == "Seat 1 chooses a move, in secret."


def test_the_result_names_the_side_and_undo_takes_everything_back():
    match = Match("werewolf")
    start = match.view(None), match.log(None), match.legal_moves()
    moves = 0
    while match.result is None:
        match.play(match.legal_moves()[0])
        moves += 1
    [side] = match.result.sides
    assert match.result.winners == [
        seat["seat"] for seat in match.view(None)["seats"] if seat["side"] == side
    ]
    assert (match.to_move, match.legal_moves(), match.result.cut_off) == (None, [], False)
    for refused in (match.step, match.suggest, lambda: match.play("sleep")):
        with pytest.raises(InputError, match="the game is over"):
            refused()
    for _ in range(moves):
        match.undo()
    assert (match.view(None), match.log(None), match.legal_moves()) == start


def test_a_game_past_the_turn_cap_is_cut_off():
    match = Match("hold-the-gates", set={"rules.max_turns": 1})
    match.play("fight")
    assert match.result.cut_off and not match.result.winners


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda match: match.play("vote for seat 1"), "seat 1 cannot play .*did you mean `vote for seat"),
        (lambda match: match.play(3), "as text"),
        (lambda match: match.view(0), "numbered from 1 to 9"),
        (lambda match: match.log(True), "numbered from 1 to 9"),
        (lambda match: match.undo(), "none to undo"),
        (lambda match: match.step("basci"), "did you mean `basic`"),
        (lambda match: match.suggest("basic,random"), "name one strategy"),
        (lambda match: Match("werewolf", game=-1), "`game` must be a whole number"),
    ],
)
def test_a_mistake_gets_a_clear_message_and_changes_nothing(mistake, message):
    match = Match("werewolf")
    with pytest.raises(InputError, match=message):
        mistake(match)
    assert match.view(None) == Match("werewolf").view(None)


DRAW, PLAY, BURY, BREAK, HANG = range(5)


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    drawn: Zone
    table: Zone


@rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    for seat in range(rules.players):
        kit.add(state.hand[seat], kit.draw(state.deck))
        kit.tell("{seat} holds {cards}.", seat, state.hand[seat])
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    kit.offer_range(moves, DRAW, 0, 1)
    for kind in (PLAY, BURY):
        kit.offer(moves, kit.make_move(kind, kit.lowest(state.hand[state.seat])))
    kit.offer(moves, BREAK)
    kit.offer(moves, HANG)


@rule
def apply(state, rules, move):
    seat, kind, detail = state.seat, kit.kind_of(move), kit.detail_of(move)
    if kind == DRAW:
        kit.add(state.drawn, kit.draw(state.deck))
        if detail:
            kit.tell("{seat} takes {cards}.", seat, state.drawn)
        else:
            kit.tell("{seat} draws {card}.", seat, kit.lowest(state.drawn))
        kit.move_all(state.drawn, state.hand[seat])
    elif kind == PLAY:
        kit.move_card(state.hand[seat], state.table, detail)
        kit.tell("{seat} plays {card}.", seat, detail)
    elif kind == BURY:
        kit.move_card(state.hand[seat], state.deck, detail)
    state.score[seat] += 1
    state.score[seat] //= kind != BREAK
    while kind == HANG:
        state.score[seat] = 0
    kit.end_turn(state, rules)


@rule
def cheat(state, rules, player):
    return kit.make_move(DRAW, 7)


PLAIN = kit.Game(
    name="plain",
    default_players=2,
    cards=["ant", "bee"],
    decks={"all": {"ant": 2, "bee": 4}},
    state=State,
    moves=[Move("draw", reads="draw"), "play", "bury", "break", "hang"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"cheat": cheat},
)


def test_moves_that_would_read_alike_are_told_apart():
    assert Match(PLAIN).legal_moves() == ["draw (draw)", "draw (draw 1)", "play 1", "bury 1", "break", "hang"]


@pytest.mark.parametrize(
    ("move", "to_mover", "to_other"),
    [
        ("draw (draw)", "Seat 1 draws bee.", "Seat 1 draws a card."),  # though the other holds a bee too
        ("draw (draw 1)", "Seat 1 takes bee.", "Seat 1 takes 1 card."),
        ("play 1", "Seat 1 plays bee.", "Seat 1 plays bee."),
        ("bury 1", "Seat 1: bury 1.", "Seat 1: bury."),
    ],
)
def test_rules_with_no_audiences_name_only_cards_that_were_seen_to_move(move, to_mover, to_other):
    match = Match(PLAIN)
    match.play(move)
    assert match.log(1) == ["Seat 1 holds bee.", "Seat 2 holds 1 card.", to_mover]
    assert match.log(2) == ["Seat 1 holds 1 card.", "Seat 2 holds bee.", to_other]


def test_rules_with_no_audiences_and_a_secret_number_tell_a_seat_only_its_own_moves():
    class Secretive(State):
        plan: PerSeat[int] = field(seen_by="owner")

    match = Match(replace(PLAIN, state=Secretive))
    match.play("play 1")
    assert (match.log(1), match.log(2)) == (["Seat 1: play 1."], ["Seat 1 makes a move."])
    assert match.log(None)[-1] == "Seat 1 plays bee."


@pytest.mark.parametrize(
    ("move", "message"),
    [("break", r"//= kind != BREAK\nZeroDivisionError"), ("hang", r"while kind == HANG:\n")],
)
def test_a_fault_in_the_rules_names_its_line_and_the_match_goes_on(move, message, monkeypatch):
    monkeypatch.setattr(match_play, "run_uncompiled", lambda play: watchdog.run_uncompiled(play, 1))
    match = Match(PLAIN)
    with pytest.raises(RuleError, match=f"(?s)plain failed at move 1 of game 0, seed 0.*{message}"):
        match.play(move)
    assert match.view(None) == Match(PLAIN).view(None)
    match.play("play 1")
    assert match.view(2)["table"]["table"] == ["bee"]


def test_compiled_a_strategys_illegal_move_names_its_line():
    with pytest.raises(RuleError, match=r"(?s)return kit.make_move\(DRAW, 7\).*`cheat` gave"):
        Match(PLAIN).step()
