"""The sections that say what was played and how it was measured."""

from collections.abc import Sequence
from typing import Any

from simkit.plurals import counted
from simkit.reporting.document import Block, Bullets, Code, Details, Heading, Paragraph, Section, Table
from simkit.reporting.findings import METHOD
from simkit.reporting.sections.run_command import changed_rules, run_command
from simkit.reporting.strategy_names import strategy_name
from simkit.reporting.wording import as_set, listed
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.shell import requoted

SETUP_TITLE = "What was played?"
_MOST_STRATEGIES_NAMED = 5
_METHOD = (
    "Every figure comes from simulated games. Its 95% interval, in brackets or in a column of its own, "
    "shows how far chance alone could have moved it. It does not allow for people who play differently "
    "from these strategies, or for a wrong assumption.",
    "A tolerance is met when the whole interval is inside it, missed when the whole interval is outside, "
    "and otherwise undecided.",
    "A target that covers several seats, cards or player counts has intervals widened to hold for them all.",
    "Some seat always comes first by luck, so the gap between seats is judged on all pairs of seats at once.",
    "Shares have Wilson intervals, averages have Student intervals corrected for skew, and medians and "
    "percentiles take theirs from order statistics.",
    "Seats count from 1 here, and from 0 in the data files.",
)


def setup_section(manifest: Manifest, title: str = SETUP_TITLE) -> Section:
    blocks = [
        *_rules(manifest),
        *_deck(manifest),
        *_strategies(manifest),
        *_roles(manifest),
        *_assumptions(manifest),
    ]
    return Section("setup", title, blocks)


def method_section(manifest: Manifest) -> Section:
    game = manifest.game
    beside = f", in the folder that holds {game.file}" if game.file else ""
    intro = Paragraph(f"These commands play the whole run again and write its report{beside}:")
    commands = Code(f"{run_command(manifest, out='again')}\nsimkit report again")
    made_with = (
        f"Made with {_versions(manifest)}, on version {game.version} of the rules ({game.digest[:12]})."
    )
    return _method(_METHOD, [intro, commands], made_with)


def study_method_section(manifest: StudyManifest, own_method: Sequence[str]) -> Section:
    again: list[Block] = [Paragraph(f"It was made from Python, with simkit.{manifest.kind}.")]
    if manifest.command:
        again = [Paragraph("From the folder where it was first given:"), Code(requoted(manifest.command))]
    return _method([*own_method, *_METHOD], again, f"Made with {_versions(manifest)}.")


def _method(method: Sequence[str], again: Sequence[Block], made_with: str) -> Section:
    blocks = [Bullets(method), Heading("Make it again"), *again, Paragraph(made_with)]
    return Section(METHOD, "How was it measured?", blocks)


def _versions(manifest: Manifest | StudyManifest) -> str:
    return listed([f"{name} {version}" for name, version in manifest.versions.items()])


def caveat(manifest: Manifest, *others: Manifest) -> str:
    played = (label for run in (manifest, *others) for label in run.scenario.strategies)
    strategies = list(dict.fromkeys(map(strategy_name, played)))
    noun = "strategy" if len(strategies) == 1 else "strategies"
    if len(strategies) > _MOST_STRATEGIES_NAMED:
        strategies = [*strategies[: _MOST_STRATEGIES_NAMED - 1], "other"]
    text = (
        "Brackets show how far chance could have moved a figure (95% intervals). "
        f"The figures hold for the {listed(strategies)} {noun}"
    )
    game = manifest.game
    if assumed := len(_assumed_rules(manifest)) + len(game.assumptions) + game.deck_assumed:
        text += f" and rest on {counted(assumed, 'assumption')}, listed below"
    return f"{text}; people may play differently."


def _rules(manifest: Manifest) -> list[Block]:
    changed = changed_rules(manifest)
    blocks: list[Block] = [Heading("Rules")]
    if changed:
        blocks += [Paragraph("Changed from the game's defaults:"), _rule_table(manifest, list(changed))]
    else:
        blocks.append(Paragraph("Every rule is at its default."))
    return [*blocks, Details("All rules", [_rule_table(manifest, list(manifest.scenario.rules))])]


def _rule_table(manifest: Manifest, keys: Sequence[str]) -> Table:
    changed, rows = changed_rules(manifest), []
    for key in keys:
        option, value = manifest.game.options[key], setting_text(manifest.scenario.rules[key])
        if key in changed:
            value += f" (default: {setting_text(option.default)})"
        rows.append([key, value, option.description])
    marked = frozenset(index for index, key in enumerate(keys) if key in changed)
    return Table(["Rule", "Value", "Meaning"], rows, numeric=False, marked=marked)


def setting_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return " + ".join(map(str, value)) or "none"
    if isinstance(value, float):
        return as_set(value)
    return "not set" if value is None else str(value)


def _deck(manifest: Manifest) -> list[Block]:
    scenario = manifest.scenario
    rows = [[manifest.game.cards[name], f"{copies:,}"] for name, copies in scenario.cards.items() if copies]
    if not rows:
        return []
    source = f", based on {listed(scenario.decks)}" if scenario.decks else ""
    blocks: list[Block] = [
        Heading("Deck"),
        Paragraph(f"{counted(sum(scenario.cards.values()), 'card')}{source}."),
    ]
    if not manifest.game.attributes:
        return [*blocks, Details("Copies of each card", [Table(["Card", "Copies"], rows)])]
    in_play = [card for card, copies in scenario.cards.items() if copies]
    if changed := [card for card in in_play if _is_changed(manifest, card)]:
        blocks += [Paragraph("New, or changed from the game's own:"), _card_table(manifest, changed)]
    meanings = Bullets([f"{name}: {about}" for name, about in manifest.game.attributes.items()])
    return [*blocks, Details("Every card", [_card_table(manifest, in_play), meanings])]


def _is_changed(manifest: Manifest, card: str) -> bool:
    own = manifest.game.own_attributes
    return bool(own) and own.get(card) != manifest.scenario.attributes[card]


def _card_table(manifest: Manifest, cards: Sequence[str]) -> Table:
    scenario, rows = manifest.scenario, []
    for card in cards:
        own, cells = manifest.game.own_attributes.get(card, {}), []
        for name, value in scenario.attributes[card].items():
            is_changed = own.get(name, value) != value
            was = f" (was {_attribute_text(own[name]) or 'blank'})" if is_changed else ""
            cells.append((_attribute_text(value) + was).strip())
        rows.append([manifest.game.cards[card], f"{scenario.cards[card]:,}", *cells])
    marked = frozenset(index for index, card in enumerate(cards) if _is_changed(manifest, card))
    return Table(["Card", "Copies", *manifest.game.attributes], rows, numeric=False, marked=marked)


def _attribute_text(value: Any) -> str:
    return "" if value is None or value == [] else setting_text(value)


def _strategies(manifest: Manifest) -> list[Block]:
    scenario, rows = manifest.scenario, []
    for label, description in manifest.game.strategies.items():
        seats = [str(seat) for seat, played in enumerate(scenario.strategies, 1) if played == label]
        if len(seats) == scenario.players:
            where = "every seat"
        elif scenario.rotate:
            where = f"{counted(len(seats), 'seat')}, rotating"
        else:
            where = f"{'seat' if len(seats) == 1 else 'seats'} {listed(seats)}"
        rows.append([label, where, description])
    return [Heading("Strategies"), Table(["Strategy", "Plays", "How"], rows, numeric=False)]


def _roles(manifest: Manifest) -> list[Block]:
    scenario, noun = manifest.scenario, manifest.game.role_noun
    if not manifest.game.roles_dealt:
        return []
    if not scenario.roles:
        return [Paragraph(f"Each seat's {noun} is dealt at random from {listed(manifest.game.roles)}.")]
    moving = ", and they move round the table" if scenario.rotate else ""
    return [Paragraph(f"Each seat's {noun} is chosen: {listed(scenario.roles)}{moving}.")]


def _assumed_rules(manifest: Manifest) -> list[str]:
    return [key for key, option in manifest.game.options.items() if option.assumed]


def _assumptions(manifest: Manifest) -> list[Block]:
    game, blocks = manifest.game, list[Block]()
    deck = ["The number of copies of each card in the game's own decks."] if game.deck_assumed else []
    if guesses := [*deck, *game.assumptions]:
        blocks.append(Bullets(guesses))
    if keys := _assumed_rules(manifest):
        blocks.append(_rule_table(manifest, keys))
    if not blocks:
        return []
    warning = "The rule sheet leaves these open, so they are guesses. A wrong one can move the results."
    return [Heading("Assumptions"), Paragraph(warning), *blocks]
