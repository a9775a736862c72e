"""The runs of `price`: each card as written, then at other values, then pairs, and last the check."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from simkit.contract.limits import MAX_SEED
from simkit.runs.storage.clearing import remove_own_file
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.scenario.variations import Variations
from simkit.scenario.writing.saving import scenario_text
from simkit.studies.price.estimates import AS_WRITTEN, Reader, setting_name
from simkit.studies.price.pairs import MOST_PAIRS, likely_partners
from simkit.studies.price.plan import TRAININGS, Plan
from simkit.studies.price.records import CHECK, SEARCH, SUGGESTED, PriceNotes, PriceRole, Value
from simkit.studies.price.verdicts import SELDOM, CardVerdict, Point, suggestion, values_to_try
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import StudyRunner, identity, start_study
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.trials import Trial, fresh_seeds
from simkit.whole_files import write_atomically

_FIRST_LOOK = 4  # another value gets this many times fewer games, unless they leave it undecided
_FEWEST_GAMES = 30
_SHORT_EFFORT = 0.1  # which is not cut further
_CHECKS_EFFORT = 0.5  # of the search's, since its players learn no other values
_TRACED, _TRACED_ELSEWHERE, _TRACED_UNDER_A_BAN = 2000, 500, 100  # of each training's games
_HARDLY_TAKEN = 0.1  # of games. Players who take a card no more often have learned to do without it already.


def play_pricing(request: Request, plan: Plan) -> StoredStudy:
    base, variations = plan.base, plan.variations()
    question = {"scenario": identity(base), "attribute": plan.attribute, "cards": [*plan.cards, *plan.fixed]}
    question["others"] = list(plan.others)
    with start_study(request, base.name, question, [Trial(AS_WRITTEN, PriceRole(), {}, base)]) as runner:
        remove_own_file(runner.stored.folder, runner.stored.manifest)
        notes = runner.stored.manifest.notes = _notes(plan, variations)
        search = _Table(runner, plan, SEARCH, variations)
        now = _as_written(search, plan)
        _search_values(search, now)
        _play_pairs(search, plan, now)

        changes = {plan.key(card): value for card, value in notes.suggested.items()}
        if changes:
            bans = tuple((card,) for card in plan.cards)
            check = _Table(runner, plan, CHECK, Variations(vary(base, changes), bans))
            for card in plan.cards:
                check.measure(card)
        notes.file = SUGGESTED
        runner.save()  # so that the file is never there unlisted
        _write_scenario(runner, vary(plan.as_given, changes), changes)
    return runner.stored


def _notes(plan: Plan, variations: Variations) -> PriceNotes:
    book, training = plan.base.book, plan.player.training
    moves = [book.moves[kind] for kind in plan.base.table.gaining_kinds]
    unmarked = [card for card in plan.fixed if not plan.base.attributes.get(card, {}).get("fixed")]
    chosen = {"--card": plan.cards if plan.others else [], "--fixed": unmarked}
    return PriceNotes(
        attribute=plan.attribute,
        numeric_attributes=[name for name, info in book.attributes.items() if info.type == "number"],
        cards=list(plan.cards),
        fixed=list(plan.fixed),
        ladders={card: list(ladder) for card, ladder in variations.ladders.items()},
        gaining={move.name: None if move.card else move.card_place for move in moves},
        flags=[word for flag, cards in chosen.items() for card in cards for word in (flag, card)],
        trainings=TRAININGS,
        effort=training.effort if training else 0,
    )


class _Table:
    """The players of one part. The check has other trainings than the search, and other deals."""

    def __init__(self, runner: StudyRunner, plan: Plan, part: str, variations: Variations) -> None:
        self._runner, self._plan, self._part, self._variations = runner, plan, part, variations
        self.reader, first = Reader(runner.stored), TRAININGS * (part == CHECK)
        own_seed = plan.player.training.seed if plan.player.training else 0
        self._players = [(own_seed + first + n) % (MAX_SEED + 1) for n in range(TRAININGS)]
        self._seeds = list(islice(fresh_seeds({plan.base.seed}), first, first + TRAININGS))
        effort = self.reader.notes.effort
        self._effort = max(effort * _CHECKS_EFFORT, min(effort, _SHORT_EFFORT)) if part == CHECK else effort
        self._games = -(-plan.base.games // TRAININGS)
        self._played: set[tuple[object, ...]] = set()

    def measure(self, card: str, value: Value | None = None) -> Point:
        changed = "" if value is None else card
        first_look = self._games if value is None else max(self._games // _FIRST_LOOK, _FEWEST_GAMES)
        for games in sorted({min(first_look, self._games), self._games}):
            self.play((), changed, value, games)
            free = self.reader.runs(self._part, changed, value)
            taken, *_ = self.reader.meter.popularity("", card, free)
            self.play((card,), changed, value, games, adapts=not taken.estimate < _HARDLY_TAKEN)
            point = self.reader.point(self._part, card, value)
            assert point is not None
            if point.verdict is not CardVerdict.UNDECIDED or point.obstacle:
                break
        assert point is not None
        return point

    def play(
        self,
        ban: Sequence[str],
        card: str = "",
        value: Value | None = None,
        games: int = 0,
        adapts: bool = True,
    ) -> None:
        games, plan = games or self._games, self._plan
        if (asked := (*ban, card, value, games)) in self._played:
            return
        self._played.add(asked)
        scenario = self._variations.ladders[card][value or 0] if card else self._variations.base
        traced = _TRACED_ELSEWHERE if card else _TRACED
        traced = _TRACED_UNDER_A_BAN if ban and (card or len(ban) > 1 or self._part == CHECK) else traced
        name = setting_name(self._part, card, plan.attribute, value)
        name += f", without {' or '.join(ban)}" * bool(ban)
        for training, (player, seed) in enumerate(zip(self._players, self._seeds, strict=True)):
            own = {"seed": player or None, "effort": self._effort}
            banned = own | {"ban": "+".join(ban) or None, "adapts": None if adapts else False}
            others = banned if scenario.book.game.cooperative else own
            lineup = [spec_of(plan.player, **each) for each in (banned, *[others] * (scenario.players - 1))]
            played = vary(scenario, {"strategies": lineup, "seed": seed, "games": games, "detail": traced})
            self._runner.play(
                f"{name}, training {training + 1}",
                replace(played, variations=self._variations),
                {plan.key(card): value} if card else {},
                role=PriceRole(part=self._part, card=card, value=value, ban=list(ban), training=training),
            )


def _as_written(search: _Table, plan: Plan) -> dict[str, Point]:
    """Whether a card stands in for another is known only once that one has been banned."""
    now = {card: search.measure(card) for card in plan.cards}
    maybe_twins = [card for card in now if now[card].may_be_a_twin]
    for card in plan.others if maybe_twins else ():
        search.measure(card)
    return now | {card: search.measure(card) for card in maybe_twins}


def _search_values(search: _Table, now: dict[str, Point]) -> None:
    """Mandatory cards go first, since the others may be ignored only because of them."""
    notes = search.reader.notes
    for card in sorted(notes.ladders, key=lambda card: now[card].verdict is not CardVerdict.MANDATORY):
        if now[card].leaning is CardVerdict.IGNORED and (rival := _crowding_out(card, search.reader, now)):
            notes.crowded_out = notes.crowded_out | {card: rival}
            continue
        points = [now[card]]
        while values := values_to_try(notes.ladders[card], points):
            points += [search.measure(card, value) for value in values]
        if (value := suggestion(points, now[card])) is not None:
            notes.suggested = notes.suggested | {card: value}


def _crowding_out(card: str, reader: Reader, now: dict[str, Point]) -> str | None:
    """The mandatory card whose suggested value brings this one back into play."""
    for rival, value in reader.notes.suggested.items():
        if now[rival].verdict is CardVerdict.MANDATORY:
            taken, *_ = reader.meter.popularity("", card, reader.runs(SEARCH, rival, value))
            if taken.estimate >= SELDOM:
                return rival
    return None


def _play_pairs(search: _Table, plan: Plan, now: dict[str, Point]) -> None:
    """Each card with its substitute, and those that may be partners."""
    reader = search.reader
    among = [card for card in plan.base.cards if card in (*plan.cards, *plan.others)]
    substitutes = [
        sorted((card, other), key=among.index)
        for card in plan.cards
        if (other := reader.substitute(card, now[card])) in among and other
    ]
    partners = likely_partners({card: reader.shifts(card) for card in plan.cards}, among)
    pairs = dict.fromkeys([*map(tuple, substitutes[:MOST_PAIRS]), *partners[:MOST_PAIRS]])
    reader.notes.pairs = [list(pair) for pair in pairs]
    for pair in pairs:
        for card in pair:
            search.play([card])
        search.play(pair)


def _write_scenario(runner: StudyRunner, scenario: Scenario, changes: dict[str, Value]) -> None:
    comment = [f"Written by simkit price for {scenario.name}."]
    comment += [f"Changed: {key} = {value}" for key, value in changes.items()] or ["It suggests no change."]
    write_atomically(runner.stored.folder / SUGGESTED, scenario_text(scenario, comment).encode())
