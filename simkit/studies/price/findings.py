"""The first screen of `price`: which cards to change, to what, and whether that worked."""

from collections.abc import Iterator
from pathlib import Path

from simkit.analysis.verdicts import Verdict
from simkit.plurals import counted
from simkit.reporting.findings import Finding, next_step
from simkit.reporting.wording import as_set, listed, number
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.shell import command_line, path_word
from simkit.studies.price.estimates import PricedCard, Pricing
from simkit.studies.price.verdicts import CardVerdict
from simkit.studies.price.wording import OBSTACLES, Words
from simkit.studies.shared.commands import again_with

PRICES, CURVE, PAIRS, CHECKED = "prices", "cost-curve", "pairs", "checked"
_UNSOUND = (CardVerdict.MANDATORY, CardVerdict.IGNORED)
_MORE = 4  # times the games, or the effort


def price_findings(pricing: Pricing, study: StudyManifest, file: Path | None) -> list[Finding]:
    """`file` has the study's suggestions."""
    words = Words(pricing)
    findings = [
        found for part in (_answer, _check, _sound, _undecided, _pairs) for found in part(pricing, words)
    ]
    return [*findings, _next_step(pricing, study, file)]


def _with(pricing: Pricing, *verdicts: CardVerdict) -> list[PricedCard]:
    return [card for verdict in verdicts for card in pricing.cards if card.verdict is verdict]


def _answer(pricing: Pricing, words: Words) -> Iterator[Finding]:
    kinds = {
        CardVerdict.MANDATORY: (
            "is so strong that players must have it",
            "are so strong that players must have them",
        ),
        CardVerdict.IGNORED: ("is hardly ever taken", "are hardly ever taken"),
        CardVerdict.SOUND: ("is a real choice", "are real choices"),
        CardVerdict.UNDECIDED: ("is undecided", "are undecided"),
    }
    counts = {verdict: len(_with(pricing, verdict)) for verdict in kinds}
    parts = [f"{count:,} {kinds[verdict][count > 1]}" for verdict, count in counts.items() if count]
    sentence = f"Of {counted(len(pricing.cards), 'card')}, {listed(parts)}."
    if len(pricing.cards) == 1:
        sentence = f"{words.card(pricing.cards[0].name)} {kinds[pricing.cards[0].verdict][0]}."
    unsound = _with(pricing, *_UNSOUND)
    unsound.sort(key=lambda card: -card.now.ban_cost.estimate if card.now else 0)
    verdict = (
        Verdict.MISSED if unsound else Verdict.UNDECIDED if counts[CardVerdict.UNDECIDED] else Verdict.MET
    )
    crowded_out = pricing.notes.crowded_out
    points = [_advice(card, pricing, words) for card in unsound if card.name not in crowded_out]
    for rival in dict.fromkeys(crowded_out.values()):
        cards = [card for card in crowded_out if crowded_out[card] == rival]
        them = "them" if cards[1:] else "it"
        points.append(
            f"Leave {words.cards(cards)} for now. Players take {them} once {words.card(rival)} is changed."
        )
    yield Finding(sentence, verdict, PRICES, points)


def _advice(card: PricedCard, pricing: Pricing, words: Words) -> str:
    assert card.now is not None
    name, is_strong = words.card(card.name), card.verdict is CardVerdict.MANDATORY
    reason = f"Players take it in {words.taken(card.now)}."
    if is_strong:
        goal = "score gets worse" if pricing.is_for_score else "chance of winning falls"
        reason = f"If a player may not take it, their {goal} by {words.loss(card.now.ban_cost)}."
    if card.suggested is None or card.own is None:
        change = f"Make {name} {'weaker' if is_strong else 'stronger, or cut it'}."
        if card.ladder and pricing.notes.file:
            tried = f"{as_set(card.ladder[0])} to {as_set(card.ladder[-1])}"
            reason += f" No {words.attribute} tried, from {tried}, makes it a real choice."
        return f"{change} {reason}"
    verb = "Raise" if card.suggested > card.own else "Lower"
    change = f"{verb} the {words.attribute} of {name} from {as_set(card.own)} to {as_set(card.suggested)}"
    return (
        f"{change}{'' if card.is_range_sure else ', as a best guess'}. {reason}{_doubt_after_checking(card)}"
    )


def _doubt_after_checking(card: PricedCard) -> str:
    """A suggestion that failed its own check must not be read as sound advice."""
    if not card.checked or card.checked.verdict not in _UNSOUND:
        return ""
    if card.checked.verdict is card.verdict:
        return " When new players tried it, that was not enough."
    became = "too strong" if card.checked.verdict is CardVerdict.MANDATORY else "hardly ever taken"
    return f" But that may go too far: when new players tried it, the card was {became}."


def _check(pricing: Pricing, words: Words) -> Iterator[Finding]:
    checked = {card.name: card.checked.verdict for card in pricing.cards if card.checked}
    if len(checked) < len(pricing.cards):
        return
    outcomes = {
        CardVerdict.SOUND: "A real choice",
        CardVerdict.MANDATORY: "Too strong",
        CardVerdict.IGNORED: "Ignored",
        CardVerdict.UNDECIDED: "Undecided",
    }
    verdicts, changes = set(checked.values()), "changes" if len(pricing.notes.suggested) > 1 else "change"
    sentences = [f"New players tried the {changes}{' together' * changes.endswith('s')}, on new deals."]
    sentences += [
        f"{outcome}: {words.cards([card for card in checked if checked[card] is verdict])}."
        for verdict, outcome in outcomes.items()
        if verdict in verdicts
    ]
    before, after = pricing.turns
    if before.high < after.low or after.high < before.low:
        sentences.append(f"An average game goes from {number(before).value} to {number(after).value} turns.")
    met = Verdict.UNDECIDED if CardVerdict.UNDECIDED in verdicts else Verdict.MET
    yield Finding(" ".join(sentences), Verdict.MISSED if verdicts & {*_UNSOUND} else met, CHECKED)


def _sound(pricing: Pricing, words: Words) -> Iterator[Finding]:
    if not (sound := _with(pricing, CardVerdict.SOUND)):
        return
    sentences = [
        f"Leave {words.cards([card.name for card in sound])} as {'they are' if sound[1:] else 'it is'}."
    ]
    if len(sound) == 1 and (values := words.sound_range(sound[0])):
        sentences.append(f"It is a real choice at {words.attribute} {values}.")
    points = [
        f"Without {words.card(card.name)}, players take {words.card(card.substitute)} as its substitute."
        for card in sound
        if card.substitute
    ]
    yield Finding(" ".join(sentences), Verdict.MET, PRICES, points, "Which cards are fine?")


def _undecided(pricing: Pricing, words: Words) -> Iterator[Finding]:
    groups: dict[str, list[str]] = {}
    for card in _with(pricing, CardVerdict.UNDECIDED):
        if card.name not in pricing.notes.crowded_out:
            groups.setdefault(_doubt(card), []).append(card.name)
    sentences = [doubt.format(words.cards(cards)) for doubt, cards in groups.items()]
    if sentences:
        yield Finding(" ".join(sentences), Verdict.UNDECIDED, PRICES, title="Which are left open?")


def _doubt(card: PricedCard) -> str:
    if card.now is None:
        return "Not played yet: {}."
    if card.now.obstacle:
        return f"Not tested: {{}}, since {OBSTACLES[card.now.obstacle]}."
    may_be_strong = card.now.ban_cost.high > card.now.limits.excess
    if may_be_strong and card.now.leaning is CardVerdict.IGNORED:
        return "Too little is known of {}."
    return "Perhaps too strong: {}." if may_be_strong else "Perhaps too weak: {}."


def _pairs(pricing: Pricing, words: Words) -> Iterator[Finding]:
    partners = sorted(
        (pair for pair in pricing.pairs if pair.joint.low > 0), key=lambda pair: -pair.joint.low
    )
    sentences = [
        f"{words.cards([*pair.cards])} are worth more together than apart, by {words.loss(pair.joint)}."
        for pair in partners[:2]
    ]
    if sentences:
        yield Finding(" ".join(sentences), None, PAIRS)


def _next_step(pricing: Pricing, study: StudyManifest, file: Path | None) -> Finding:
    notes, unsound = pricing.notes, _with(pricing, *_UNSOUND)
    if file is None:
        return next_step("Give the same command again to go on from here.", study.command or "")
    if notes.suggested:
        if not any(card.checked and card.checked.verdict in _UNSOUND for card in pricing.cards):
            playing = command_line(["simkit", "run", path_word(file), "--set", "strategies=learned"])
            return next_step(f"Playtest the changes, which are in {file.name}. To simulate them:", playing)
        sentence = f"The changes are in {file.name}. Each moves what other cards are worth, so price it too:"
        flags = [*(("--attribute", notes.attribute) * (notes.attribute != "cost")), *notes.flags]
        return next_step(sentence, command_line(["simkit", "price", path_word(file), *flags]))
    if unsound and not notes.attribute and notes.numeric_attributes:
        sentence = "For values to try, name the number on the cards that may change:"
        return next_step(sentence, again_with(study, "--attribute", notes.numeric_attributes[0]))
    if unsound:
        cards = Words(pricing).cards([card.name for card in unsound])
        return next_step(f"Change what {cards} can do, and price again.")
    undecided = _with(pricing, CardVerdict.UNDECIDED)
    if any(card.now and not card.now.obstacle for card in undecided):
        games = _MORE * notes.trainings * pricing.base.scenario.games
        longer = study.model_copy(update={"command": again_with(study, "--games", games)})
        sentence = "To settle the open cards, play more games with players that have trained for longer:"
        return next_step(sentence, again_with(longer, "--effort", f"{_MORE * notes.effort:g}"))
    if undecided:
        return next_step("Change the scenario so that the untested cards can matter, and price again.")
    return next_step("Keep these cards as they are, and playtest them with people.")
