"""One-line mistakes, planted at random in the example games as they were released."""

import ast
import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "released" / "0.1.0" / "inputs"

# What each game's mistakes may name: a place that is sometimes empty, one that cards come from, a column.
FACTS = {
    "pig": {"column": "turn_total", "illegal": "kit.make_move(ROLL, 1)"},
    "whist": {"empty": "state.trick", "full": "state.hand[state.seat]", "column": "trumped", "kinds": 52},
    "starter": {"empty": "state.discards", "full": "state.hand[state.seat]", "column": "stolen", "kinds": 4},
    "beggar_my_neighbour": {"empty": "state.pile", "column": "tricks", "kinds": 5},
}
FACTS["whist"] |= {"none": "kit.top(state.trick)", "illegal": "kit.make_move(PLAY, 0)", "hidden": 20}
FACTS["starter"] |= {"none": "kit.lowest(state.discards)", "illegal": "VAULT", "hidden": 0}
FACTS["beggar_my_neighbour"] |= {"none": "kit.top(state.pile)"}

GAIN = "state.score[state.seat] +="
# By kind: the rule that each is planted in, and its forms.
MISTAKES = {
    "a seat that is not playing": (
        "apply",
        "state.score[state.seat + 1] += 1",
        "state.score[rules.players] += 2",
        GAIN + " state.score[state.seat + 1] + 1",
        "state.score[(state.seat + 1) % 5] += 3",
        "state.score[state.seat + 2] = state.turns",
        "kit.win(state, state.seat + 1)",
        "kit.knock_out(state, state.seat + 2)",
    ),
    "NO_CARD as an index": (
        "apply",
        GAIN + " WORTH[{none}]",
        GAIN + " rules.copies[{none}]",
        "seen = {none}; " + GAIN + " WORTH[seen]",
        GAIN + " worth_of({none})",
        GAIN + " WORTH[{none} // 2]",
        GAIN + " GRID[{none}, 1]",
        GAIN + " WORTH[{none} % 4]",
    ),
    "not a whole number": (
        "apply",
        GAIN + " state.turns / 2",
        GAIN + " 1.5",
        GAIN + " np.nan",
        "state.{column} += np.inf",
        "state.{column} = (state.{column} + 5) / 3",
        "state.{column} += state.turns * 0.7",
        GAIN + " int(np.nan * state.turns)",
    ),
    "cards lost or copied": (
        "apply",
        "kit.add({empty}, 1)",
        "kit.clear({empty})",
        "kit.copy_cards({full}, {empty})",
    ),
    "a rule that never returns": (
        "apply",
        "while state.turns == 3: state.{column} ^= 1",
        "while state.turns > 1 and not state.over: kit.roll(state.chance, 6)",
    ),
    "no legal move": ("legal_moves", "if state.turns == 4: return", "if state.seat == 1: return"),
    "an illegal move": (
        "basic",
        "if state.turns > 2: return {illegal}",
        "if state.seat == 1: return {illegal}",
    ),
    "peeking": (
        "basic",
        "if kit.count(state.hand[(state.seat + 1) % rules.players], {hidden}): return moves.move[0]",
        "if kit.lowest(state.hand[state.seat - 1]) % 2: return moves.move[moves.size - 1]",
        "if state.seat and kit.highest(state.hand[0]) % 2: return moves.move[0]",
        "if state.deck.size and kit.top(state.deck) == 1: return moves.move[0]",
    ),
}
EXTRAS = """import numpy as np
WORTH = np.arange(1, {kinds} + 1)
GRID = np.ones(({kinds}, 2), np.int64)
@kit.rule
def worth_of(card): return WORTH[card]
"""
SHARE_THAT_ARE_RARE, ONE_IN = 0.1, 4001


@dataclass(frozen=True)
class Mutation:
    game: str
    kind: str
    mistake: str
    before_line: int
    rare: bool

    def as_meant(self):
        """What the designer was after. Where that gives the same rows, the line is no mistake there."""
        if self.kind == "NO_CARD as an index":
            meant = f"if {FACTS[self.game]['none']} != kit.NO_CARD: {self.mistake}"
        elif self.kind == "a seat that is not playing":
            meant = re.sub(r"(state.seat \+ \d|(?<=\[)rules.players)", r"(\1) % rules.players", self.mistake)
        else:
            meant = "pass"
        return replace(self, mistake=meant)

    def source(self, one_in=ONE_IN):
        """With the line that should be blamed."""
        lines = (EXAMPLES / f"{self.game}.py").read_text().splitlines()
        indent = lines[self.before_line - 1].removesuffix(lines[self.before_line - 1].lstrip())
        mistake = self.mistake
        if self.rare:  # the deal's stream stays as it is during a game, and looking at it draws nothing
            unlucky = f"state.deal.next_word % {one_in} == 0"
            keyword, _, rest = mistake.partition(" ")
            mistake = (
                f"{keyword} {unlucky} and {rest}"
                if keyword in ("if", "while")
                else f"if {unlucky}: {mistake}"
            )
        lines.insert(self.before_line - 1, indent + mistake)
        lines += EXTRAS.format(kinds=FACTS[self.game].get("kinds", 1)).splitlines()
        return "\n".join(lines) + "\n", len(lines) if "worth_of" in mistake else self.before_line


def mutations(seed):
    """Without end, and each only once."""
    chance, seen = random.Random(seed), set()
    while True:
        game, kind = chance.choice(list(FACTS)), chance.choice(list(MISTAKES))
        if kind == "peeking" and "hidden" not in FACTS[game]:
            continue
        rule, *forms = MISTAKES[kind]
        tree = ast.parse((EXAMPLES / f"{game}.py").read_text())
        body = next((node.body for node in tree.body if getattr(node, "name", "") == rule), [])
        try:
            mistake = chance.choice(forms).format(**FACTS[game])
            line = chance.choice([step.lineno for step in body if not _is_docstring(step)])
        except (KeyError, IndexError):
            continue
        mutation = Mutation(game, kind, mistake, line, chance.random() < SHARE_THAT_ARE_RARE)
        if mutation not in seen:
            seen.add(mutation)
            yield mutation


def _is_docstring(step):
    return isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant)
