"""Games and scenarios as the terminal shows them."""

import json
from itertools import groupby
from typing import TYPE_CHECKING, Any

from simkit.cli.terminal import bullets, heading, next_step, say, table
from simkit.plurals import counted

if TYPE_CHECKING:
    from simkit.api.descriptions import GameDescription, GameList, NewFile, ScenarioDescription

DEFAULT_GAME = "tough-luck"  # the one that a new user is pointed to
_MOST_SKIPPED_ROWS = 10
_MOST_WORDS = 13
_SHOWN_APART = ("name", "rules", "cards", "attributes")


def game_list(outcome: "GameList") -> None:
    games = outcome.to_dict()["games"]
    for number, (topic, members) in enumerate(groupby(games, key=lambda g: g["topic"])):
        (_section if number else heading)(topic or "Other games")
        table(["Game", "Players", "About"], [(g["game"], _players(g), g["description"]) for g in members])
    bullets(outcome.faults)
    if names := [g["game"] for g in games]:
        next_step(
            "For a game's options and cards", "games", DEFAULT_GAME if DEFAULT_GAME in names else names[0]
        )


def game(outcome: "GameDescription") -> None:
    facts = outcome.to_dict()
    players = "1 player" if facts["max_players"] == 1 else f"{_players(facts)} players"
    heading(f"{facts['title']} ({facts['game']}), for {players}")
    say(facts["description"])
    bullets(_who_plays_for_what(facts))

    _section("Options, under [rules]")
    table(
        ["Option", "Default", "Takes", "Meaning"],
        [(o["option"], _value(o["default"]), o["allowed"], _meaning(o)) for o in facts["options"]],
    )
    if facts["cards"]:
        _section("Cards, and their copies in each deck" + (" (assumed)" if facts["decks_assumed"] else ""))
        decks = facts["decks"].values()
        columns = [row["attribute"] for row in facts["attributes"]]
        columns += ["Effect"] * (not columns or any(card["description"] for card in facts["cards"]))
        rows = [
            (
                c["card"],
                *(d.get(c["card"], 0) for d in decks),
                *[*_cells(c.get("attributes", {})), c["description"]][: len(columns)],
            )
            for c in facts["cards"]
        ]
        totals = ("in all", *(sum(d.values()) for d in decks), *[""] * len(columns))
        table(["Card", *facts["decks"], *columns], [*rows, totals])
    if facts["attributes"]:
        _section("Attributes: columns of a sheet, or keys of a card under [cards]")
        _attributes(facts["attributes"])
    if facts["verbs"]:
        _verbs(facts)

    _section("Moves")
    table(["Move", "Reads"], [(move["move"], _reading(move)) for move in facts["moves"]])

    _section("Strategies")
    table(["Strategy", "How it plays"], [row for s in facts["strategies"] for row in _strategy_rows(s)])
    if facts["assumptions"]:
        _section("Assumptions that no option changes")
        bullets(facts["assumptions"])
    next_step("For a scenario to edit", "init", facts["game"])


def new_scenario(outcome: "NewFile") -> None:
    say(f"Wrote {outcome.file}.")
    next_step("Edit it, and then", "run", outcome.file)


def new_game(outcome: "NewFile") -> None:
    say(f"Wrote {outcome.file}.")
    if "sheet" in (facts := outcome.to_dict()):
        _deck_list(facts["sheet"])
        if facts["attributes"]:
            _section("Its attributes")
            _attributes(facts["attributes"])
            bullets(f"{name}: {remark}" for name, remark in facts["remarks"].items())
    next_step("Edit its rules, and check them", "verify", outcome.file)
    next_step("Then play it", "run", outcome.file)


def scenario(outcome: "ScenarioDescription") -> None:
    settings = outcome.scenario.to_dict()
    heading(settings["name"])
    general = [(key, _value(v)) for key, v in settings.items() if key not in _SHOWN_APART]
    if (roles := outcome.scenario.book.roles) and roles.dealt and "roles" not in settings:
        general.append(("roles", f"dealt, from {', '.join(outcome.scenario.book.role_names)}"))
    table(["Setting", "Value"], general)

    _section("Rules")
    table(["Option", "Value", "Changed from", "Meaning"], map(_rule_row, outcome.rule_rows()))
    if cards := settings["cards"]:
        _section(f"Deck of {sum(cards.values()):,} cards")
        values = settings.get("attributes", {})
        rows = [(card, copies, *_cells(values.get(card, {}))) for card, copies in cards.items() if copies]
        table(["Card", "Copies", *outcome.scenario.book.attributes], rows)
    for file, encoding in outcome.to_dict()["assumed_encodings"].items():
        say()
        say(f"{file} is not Unicode, so {encoding} was assumed. If letters look wrong, save it as UTF-8.")
    for deck_list in outcome.to_dict()["deck_lists"]:
        _deck_list(deck_list)
    for note in outcome.to_dict()["sheet_notes"]:
        say()
        say(note)
    if outcome.deck_file:
        say()
        say(f"Wrote {outcome.deck_file}. Edit it, and name it in `decks`.")


def _who_plays_for_what(facts: dict[str, Any]) -> list[str]:
    best_score = f"the {'lowest' if facts['low_score_wins'] else 'highest'} score"
    goal = {"win": "to win", "score": best_score, "not_last": "not to come last"}[facts["goal"]]
    lines = [f"Goal: {goal}"]
    if facts["cooperative"] and facts["max_players"] > 1:
        lines.append("Cooperative: everyone wins or loses together")
    if facts["sides"]:
        lines.append(f"{'Secret sides' if facts['secret_sides'] else 'Sides'}: {', '.join(facts['sides'])}")
    if facts["roles"]:
        noun = f"{'secret ' * facts['secret_roles']}{facts['role_noun']}"
        lines.append(f"Each player's {noun} is one of: {', '.join(facts['roles'])}")
    return lines


def _cells(values: dict[str, Any]) -> list[Any]:
    """A card's attributes. Numbers stay numbers, so that they are aligned as such."""
    shown = {None: "", False: "", True: "yes"}
    return [
        ", ".join(v) if isinstance(v, list) else shown[v] if v is None or isinstance(v, bool) else v
        for v in values.values()
    ]


def _attributes(rows: list[dict[str, Any]]) -> None:
    table(
        ["Attribute", "If blank", "Takes", "Meaning"],
        [(a["attribute"], _value(a["default"]) or "none", a["allowed"], a["description"]) for a in rows],
    )


def _verbs(facts: dict[str, Any]) -> None:
    _section("Verbs, for an effect")
    rows = [
        (v["reads"], v["takes"], v["description"] + " (a player decides)" * v["asks"]) for v in facts["verbs"]
    ]
    table(["Write", "With", "Meaning"], rows)
    ways = ["`A; B` does one and then the other"]
    ways += ["`A or B` lets the player choose, and `(A; B) or nothing` groups"] * facts["offers_choices"]
    ways += ["`per ...` after a verb multiplies its amount"] * any(row[0].startswith("per ") for row in rows)
    bullets([*ways, "`same as CARD` does what that card does"])


def _reading(move: dict[str, Any]) -> str:
    if move["reads"] == "choose {word}" and move["words"] == ["an effect"]:
        return "choose one of a card's effects"
    if not (words := [f'"{word}"' for word in move["words"]]):
        return move["reads"]
    if len(words) > _MOST_WORDS:
        return f"{move['reads']}, with one of {len(words):,} words such as {words[len(words) // 8]}"
    return f"{move['reads']}, with one of {', '.join(words)}"


def _rule_row(rule: dict[str, Any]) -> tuple[str, ...]:
    changed_from = "" if rule["value"] == rule["default"] else _value(rule["default"])
    return rule["option"], _value(rule["value"]), changed_from, _meaning(rule)


def _deck_list(facts: dict[str, Any]) -> None:
    _section(f"How {facts['file']} was read")
    skipped = [f"row {row['row']} ({row['reason']}): {row['text']}" for row in facts["rows_skipped"]]
    if len(skipped) > _MOST_SKIPPED_ROWS:
        skipped[_MOST_SKIPPED_ROWS:] = [f"and {len(skipped) - _MOST_SKIPPED_ROWS:,} more; --json lists them"]
    assumed = f"not Unicode, so {facts['encoding']} was assumed; `#encoding=` names another"
    found = [
        ("Format", facts["format"]),
        ("Encoding", facts["encoding_assumed"] and assumed),
        ("Sheet", facts["sheet"]),
        ("Sheets not read", ", ".join(facts["other_sheets"])),
        ("Layout", facts["layout"]),
        ("Names", facts["name_column"] and f"column {facts['name_column']}"),
        ("Counts", facts["count_column"] and f"column {facts['count_column']}"),
        ("Counts", facts["row_per_card"] and "none, so each row is one card"),
        ("Attributes", ", ".join(facts.get("attribute_columns", {}).values())),
        ("Columns not read", ", ".join(facts.get("columns_not_read", ()))),
        ("Left out by `where`", facts["rows_filtered_out"] and counted(facts["rows_filtered_out"], "row")),
        *(("Skipped", row) for row in skipped or ["no rows"]),
        ("Total", f"{facts['total']:,} cards from {facts['rows_read']:,} rows"),
    ]
    bullets(f"{label}: {text}" for label, text in found if text)


def _section(title: str) -> None:
    say()
    heading(title)


def _players(facts: dict[str, Any]) -> str:
    least, most = facts["min_players"], facts["max_players"]
    return str(least) if least == most else f"{least} to {most}"


def _strategy_rows(strategy: dict[str, Any]) -> list[tuple[str, str]]:
    parameters = [
        (f"  :{p['option']}={_value(p['default'])}", f"{p['description']} ({p['allowed']})")
        for p in strategy["parameters"]
    ]
    return [(strategy["strategy"], strategy["description"]), *parameters]


def _meaning(option: dict[str, Any]) -> str:
    return option["description"] + (" (assumed)" if option["assumed"] else "")


def _value(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "none"
    if isinstance(value, str):
        return value
    return "unset" if value is None else json.dumps(value)
