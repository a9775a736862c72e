"""Each part of the studio, in Chromium. The tests share one server, and each opens a scenario of its own."""

import re
import shutil
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

import simkit
from simkit.studies.interface import registered_studies
from tests.browser.studio_page import studio_page
from tests.reporting.awkward_game import NAMES

FROM_A_FILE = "game.py"
GAMES = ["tough-luck", "deck-builder", "werewolf", FROM_A_FILE]
SHEET = Path(simkit.__file__).parent / "rulebooks/deck_builder/base.csv"
numbers = count()


@pytest.fixture(scope="module")
def shared(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio")
    shutil.copy(Path(__file__).parents[1] / "reporting/awkward_game.py", folder / FROM_A_FILE)
    with studio_page(browser, folder) as studio:
        yield studio


@pytest.fixture
def opened(shared):
    def open_scenario(game, more="", games=1500):
        name = f"scenario-{next(numbers)}.toml"
        (shared.folder / name).write_text(f'game = "{game}"\ngames = {games}\ndetail = 500\n{more}')
        shared.choose(name)
        shared.button("Rules").click()
        return shared

    yield open_scenario
    if shared.page.locator("dialog, .notice").count():
        shared.page.reload()


def test_start_lists_the_library_and_the_folder(shared):
    shared.go("Games")
    for game in simkit.games().to_dict()["games"]:
        expect(shared.page.locator(f'[data-source="{game["game"]}"]')).to_contain_text(game["title"])
    expect(shared.page.locator(f'[data-source="{FROM_A_FILE}"]')).to_be_visible()
    assert shared.overflows() == []


def test_a_fairer_tough_luck_is_found_saved_and_played(shared):
    shared.choose("tough-luck")
    expect(shared.tile("seat_gap")).to_contain_text("Missed")
    unfair = shared.value("seat_gap")
    shared.button("Cards").click()
    with shared.changing():
        shared.type("Copies of Skip", 4)
    assert shared.value("seat_gap") < 2 < unfair
    expect(shared.figures.get_by_role("status")).to_contain_text("100,000 games")

    shared.save("Fairer")
    expect(shared.dialog).to_contain_text("simkit run Fairer.toml", ignore_case=True)
    [saved] = (file for file in shared.folder.glob("*.toml") if file.stem.lower() == "fairer")
    assert simkit.show(saved).scenario.cards["skip"] == 4
    shared.button("Play a game of it").click()
    expect(shared.page.get_by_role("heading", level=1)).to_contain_text("Play Fairer")
    shared.button("Deal").click()
    shared.await_turn()
    shared.page.get_by_text("The game and its cards").click()
    expect(shared.page.locator(".reminder")).to_contain_text("Skip: ")
    shared.page.locator(".seat.own [data-field=hand] span.card").first.click()
    expect(shared.page.locator(".turn")).to_contain_text("No move uses that", timeout=10_000)
    assert shared.play_on() > 0
    expect(shared.page.locator(".result")).to_contain_text("win")


@pytest.mark.parametrize(
    ("game", "control", "key", "value", "metric"),
    [
        ("tough-luck", "Face down", "rules.face_down", 7, "turns_median"),
        ("deck-builder", "Players", "players", 3, "turns_median"),
        ("werewolf", "Wolves", "rules.wolves", 1, "side_win"),
        (FROM_A_FILE, "Goal", "rules.goal", 60, "turns_median"),
    ],
)
def test_tuning_a_rule_with_undo_redo_reset_and_reload(opened, game, control, key, value, metric, tmp_path):
    studio = opened(game)
    before, slider = studio.value(metric), studio.page.get_by_role("slider", name=control, exact=True)
    with studio.changing():
        slider.fill(str(value))
    after = studio.value(metric)
    run = simkit.run(studio.folder / studio.source, set={key: value}, out=tmp_path)
    expected = run.estimates.query("metric == @metric")["estimate"].iloc[0]
    assert after == pytest.approx(expected * (100 if metric == "side_win" else 1), abs=0.51)
    assert abs(after - before) > 2
    assert studio.overflows() == []

    studio.page.reload()
    studio.settle()
    expect(slider).to_have_value(str(value))
    for action, shown in (("Undo", before), ("Redo", after), ("Reset", before)):
        with studio.changing():
            studio.button(action).click()
        assert studio.value(metric) == shown


def test_figures_go_from_stale_to_rough_to_final_and_the_newest_change_wins(opened):
    studio = opened("tough-luck", games=30_000)
    with studio.changing():
        studio.page.evaluate(
            """async () => {
                const figures = document.querySelector(".figures");
                const slider = document.getElementById("rules.face_down");
                for (const value of [2, 3, 5, 6]) {
                    slider.value = value;
                    slider.dispatchEvent(new Event("input"));
                    await null;
                }
                window.seen = [[figures.dataset.state, figures.dataset.games]];
                new MutationObserver(() => seen.push([figures.dataset.state, figures.dataset.games]))
                    .observe(figures, { attributes: true });
            }"""
        )
    seen = studio.page.evaluate("seen")
    assert (seen[0][0], seen[-1]) == ("stale", ["final", "30000"])
    assert [state for state, _ in seen].count("final") == 1
    expect(studio.page.locator(".edits")).to_contain_text("Face down: 6")
    with studio.changing():
        studio.button("Undo").click()  # the whole drag
    expect(studio.labelled("Face down, as a number")).to_have_value("4")


def test_a_newer_change_cancels_a_long_run(opened):
    studio = opened("tough-luck")
    studio.button("Players").click()
    studio.field("Games to play").select_option(label="10,000,000")
    expect(studio.figures).to_have_attribute("data-state", "rough")
    expect(studio.figures.get_by_role("status")).to_contain_text("of 10,000,000 games")
    expect(studio.tile("seat_gap")).to_contain_text(re.compile(r"\d to \d"))
    with studio.changing():
        studio.field("Games to play").select_option(label="1,000")
    expect(studio.figures).to_have_attribute("data-games", "1000")


def test_the_charts_are_drawn_to_their_figures(opened):
    studio = opened("tough-luck")
    boxes = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    bars = studio.page.locator('[data-chart="length"] > svg rect').evaluate_all(boxes)
    assert len({round(bar["bottom"]) for bar in bars}) == 1 < len({round(bar["height"]) for bar in bars})
    chart = studio.page.locator('[data-chart="win_share"]')
    shares = [float(text.rstrip("%")) for text in chart.locator("text.figure").all_text_contents()]
    dots = [dot["x"] for dot in chart.locator("circle").evaluate_all(boxes)]
    assert [share for _, share in sorted(zip(dots, shares, strict=True))] == sorted(shares)
    clipped = "(all) => all.filter((each) => each.scrollHeight > each.clientHeight + 1).length"
    assert studio.page.locator(".figures > *").evaluate_all(clipped) == 0


def test_it_works_by_keyboard_and_in_the_dark(opened):
    studio = opened("tough-luck")
    studio.button("Players").focus()
    for _ in range(4):  # past the number of players, as a slider and as a box, and the kind of value
        studio.page.keyboard.press("Tab")
    with studio.changing():
        studio.page.keyboard.press("ArrowRight")
    expect(studio.page.get_by_role("slider", name="Face down")).to_be_focused()
    expect(studio.labelled("Face down, as a number")).to_have_value("5")
    with studio.changing():
        studio.page.keyboard.press("Control+z")
    expect(studio.labelled("Face down, as a number")).to_have_value("4")

    studio.button("Save…").press("Enter")
    expect(studio.field("Name")).to_be_focused()
    studio.page.keyboard.press("Escape")
    expect(studio.dialog).to_have_count(0)

    def brightness():
        return int(
            re.search(r"\d+", studio.page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]
        )

    for theme, is_dark in (("dark", True), ("light", False), ("system", False)):
        studio.page.get_by_role("button", name=f"Change to {theme}").press("Enter")
        expect(studio.page.locator("html")).to_have_attribute("data-theme", theme)
        assert (brightness() < 128) == is_dark


def test_a_bad_value_shows_beside_its_control_and_the_last_result_stays(opened):
    studio = opened("tough-luck")
    before, control = studio.value("turns_median"), studio.page.locator('[data-key="rules.burn_run"]')
    for bad in ("banana", -3):
        studio.type("Burn run, as a number", bad)
        expect(control.get_by_role("alert")).to_contain_text(str(bad))
    expect(studio.figures).to_have_attribute("data-state", "stale")
    assert studio.value("turns_median") == before
    studio.button("Take it back").click()
    expect(studio.figures).to_have_attribute("data-state", "final")


def test_a_rule_that_changes_nothing_is_pointed_out(opened):
    studio = opened("tough-luck")
    for control, value, remarks in (("Target score", 300, 1), ("Burn run", 3, 0)):
        with studio.changing():
            studio.type(f"{control}, as a number", value)
        expect(studio.page.get_by_text("made no difference")).to_have_count(remarks)


def test_strategies_by_seat_and_the_pace(opened):
    studio = opened("tough-luck")
    studio.button("Players").click()
    minutes = studio.value("minutes_median")
    with studio.changing():
        studio.type("Setup minutes, as a number", 12)
    assert studio.value("minutes_median") == pytest.approx(minutes + 12, abs=0.11)
    studio.button("Choose for each seat").click()
    with studio.changing():
        studio.type("Seconds per turn, as a number", 20)  # the seats stay apart, though all are alike
    studio.field("Seat 2").select_option(label="Random")
    expect(studio.page.locator('[data-chart="strategy_win_share"]')).to_contain_text("random")
    expect(studio.labelled("Take turns in each seat")).to_be_checked()
    studio.button("The same for everyone").click()
    expect(studio.page.locator('[data-chart="strategy_win_share"]')).to_have_count(0)


def test_a_pinned_variant_is_compared(opened):
    studio = opened("werewolf")
    before = studio.value("side_win")
    with studio.changing():
        studio.button("Pin to compare").click()
    with studio.changing():
        studio.type("Wolves, as a number", 3)
    expect(studio.tile("side_win").locator(".was")).to_contain_text(f"{before:g}")
    expect(studio.page.locator(".comparison tr.marked").first).to_contain_text("village")
    expect(studio.page.locator('[data-chart="side_win"] .legend')).to_contain_text("Pinned")
    seats_pinned = studio.page.locator('[data-chart="win_share"] > svg .pinned')
    expect(seats_pinned).to_have_count(9)
    with studio.changing():
        studio.type("Players, as a number", 12)
    expect(seats_pinned).to_have_count(0)
    studio.button("Unpin").click()
    expect(studio.page.locator(".comparison")).to_have_count(0)


def test_targets_show_as_met_or_missed(opened):
    studio = opened("tough-luck", "[targets]\nturns_median = { max = 50 }")
    row = studio.page.locator('.targets [data-metric="turns_median"]')
    expect(row).to_contain_text("Missed")
    with studio.changing():
        row.get_by_label("at most").fill("150")
        row.get_by_label("at most").press("Enter")
    expect(row).to_contain_text("Met")
    with studio.changing():
        row.get_by_role("button", name="Remove").click()
    expect(row).to_have_count(0)


def test_cards_are_edited_added_and_saved_without_replacing_a_file(opened):
    studio = opened("deck-builder")
    studio.button("Cards").click()
    before = studio.value("turns_median")
    with studio.changing():
        studio.type("Cost of castle", 6)
    assert studio.value("turns_median") < before
    studio.type("Effect of library", "drow 3")
    expect(studio.page.locator(".cards .refusal")).to_contain_text("drow")
    with studio.changing():
        studio.type("Effect of library", "draw 4")
    studio.button("Add a card…").click()
    for name, text in {
        "Name": "<b>Windfall",
        "Copies": "10",
        "Kind": "action",
        "Cost": "3",
        "Effect": "coins 2",
    }.items():
        studio.field(name).fill(text)
    with studio.changing():
        studio.button("Add").click()
    expect(studio.labelled("Effect of <b>Windfall")).to_have_value("coins 2")
    expect(studio.page.locator(".remark")).to_contain_text("<b>Windfall")  # which the bot never buys

    (sheet := studio.folder / "market.csv").write_text("someone's work")
    studio.save("market")
    expect(studio.dialog).to_contain_text("market.csv is there already")
    assert (sheet.read_text(), (studio.folder / "market.toml").exists()) == ("someone's work", False)
    studio.button("Replace").click()
    studio.button("Done").click()
    cards = simkit.show(studio.folder / "market.toml").scenario.attributes
    assert (cards["castle"]["cost"], len(cards)) == (6, 11)
    assert "draw 4" in sheet.read_text("utf-8-sig")


def test_a_dropped_sheet_is_used_and_followed_on_disk(opened):
    studio, text = opened("deck-builder"), SHEET.read_text()
    source = studio.source
    opened("werewolf")
    studio.go("Games")
    studio.drop(f'[data-source="{source}"]', "bad.csv", text.replace("draw 3", "drow 3"))
    expect(studio.dialog).to_contain_text("drow")
    assert not (studio.folder / "bad.csv").exists()
    studio.button("Close").click()

    studio.drop(f'[data-source="{source}"]', "own.csv", text.replace("castle", "palace"))
    expect(studio.labelled("Cost of palace")).to_have_value("8")
    studio.settle()
    (studio.folder / "own.csv").write_text(text.replace("castle,8,land,8", "castle,8,land,dear"))
    expect(studio.fault).to_contain_text(re.compile(r"own\.csv.*(D7|7)"))
    expect(studio.figures).to_have_attribute("data-state", "stale")
    (studio.folder / "own.csv").write_text(text.replace("castle,8,land,8", "castle,8,land,7"))
    expect(studio.labelled("Cost of castle")).to_have_value("7")
    studio.settle()


@pytest.mark.parametrize("game", GAMES)
def test_playing_with_undo_the_same_deal_and_a_reload(opened, game):
    studio = opened(game)
    studio.deal()
    board, turn = studio.page.locator(".board"), studio.page.locator(".turn")
    while not turn.locator(".move").count():  # it was over before this seat's first move
        studio.deal()
    dealt, told = board.inner_text(), studio.log.inner_text()
    expect(studio.page.locator(".seat.own h3")).to_be_in_viewport()
    assert studio.overflows() == []

    turn.locator(".move").first.press("Enter")
    expect(studio.log).not_to_have_text(told, use_inner_text=True)
    later = studio.log.inner_text()
    studio.page.reload()
    expect(studio.log).to_have_text(later, use_inner_text=True)
    studio.button("Undo").click()
    expect(board).to_have_text(dealt, use_inner_text=True)
    assert studio.play_on(3) > 0
    studio.button("Same deal again").click()
    expect(board).to_have_text(dealt, use_inner_text=True)


def test_a_card_is_played_by_a_click_and_other_hands_are_face_down(opened):
    studio = opened("tough-luck")
    studio.deal()
    expect(studio.page.locator('.seats [data-field="hand"] .back')).to_have_count(3)
    expect(studio.page.locator('.seats [data-field="hand"] .face')).to_have_count(0)
    playable = studio.page.locator(".playable")
    assert playable.count() == studio.page.locator('.own [data-field="hand"] .playable').count() > 0
    playable.first.click()
    if studio.button("Show every move").count():
        studio.page.locator(".move").first.click()
    expect(studio.button("Undo")).to_be_enabled()


def test_users_text_stays_text(opened):
    studio = opened(FROM_A_FILE)
    studio.button("Cards").click()
    expect(studio.page.locator(".cards")).to_contain_text(NAMES[0])
    studio.go("Watch")
    studio.button("To the end").click()
    expect(studio.page.locator('[data-chart="lead"]')).to_contain_text(NAMES[0])
    expect(studio.page.locator("body script")).to_have_count(0)
    with pytest.raises(Exception, match="TrustedHTML"):
        studio.page.evaluate("document.body.innerHTML = '<b>'")


@pytest.mark.parametrize("game", GAMES)
def test_watching_with_all_open_and_as_one_seat(opened, game):
    studio = opened(game)
    studio.go("Watch")
    studio.button("Next move").click()
    expect(studio.page.locator("[data-step]")).to_have_attribute("data-step", "1")
    studio.page.keyboard.press("ArrowRight")
    expect(studio.page.locator("[data-step]")).to_have_attribute("data-step", "2")
    expect(studio.page.locator(".board .back")).to_have_count(0)
    secrets = studio.page.locator('[data-seat="2"]').locator('[data-field="hand"] .face, [data-field="role"]')
    assert secrets.count() > 0
    assert studio.overflows() == []

    studio.field("Seen as").select_option(label="Seat 1")
    expect(studio.page.locator(".seat.own")).to_be_visible()
    match = simkit.Match(studio.folder / studio.source, game=int(studio.field("Number").input_value()))
    if match.view(1)["seats"][0].get("side") != "wolves":
        expect(secrets).to_have_count(0)
    while match.to_move:
        match.step()
    studio.button("To the end").click()
    expect(studio.page.locator(".result")).to_contain_text(str(match.result.winners[0]))
    expect(studio.page.locator('[data-chart="lead"] text.series')).to_have_count(match.players)


def test_a_run_is_started_read_listed_and_watched(opened):
    studio = opened("tough-luck", 'name = "Capped"\n[rules]\nmax_turns = 90', games=300)
    studio.go("Study")
    names = studio.page.locator(".studies strong")
    expect(names.first).to_have_text("Run")
    assert [name.lower() for name in names.all_inner_texts()[1:]] == list(registered_studies())
    for name in reversed(names.all()):
        name.click()
        expect(studio.page.locator(".brief h1")).to_have_text(name.inner_text())
        assert studio.overflows() == []
    studio.button("Start").click()
    expect(studio.page.frame_locator("iframe").locator("h1")).to_contain_text("Capped")
    expect(studio.page.locator(".earlier")).to_contain_text("Run: Capped")

    studio.button("Watch a game").click()
    [folder] = (each for each in (studio.folder / "runs").iterdir() if each.name.lower() == "capped")
    for kind in ("unfinished", "longest"):
        studio.field("Game").select_option(label=kind.title())
        expect(studio.field("Number")).to_have_value(str(simkit.replay(folder, kind).game))
    studio.field("From").select_option(label="This variant")


def test_a_study_shows_its_progress_and_is_cancelled(opened):
    studio = opened("werewolf")
    studio.go("Study")
    studio.page.locator(".studies button", has_text=re.compile("^Sweep")).click()
    studio.field("Vary").fill("rules.wolfs=1,2")
    studio.button("Start").click()
    expect(studio.page.locator(".brief .fault")).to_contain_text("wolfs")
    studio.field("Vary").fill("rules.wolves=1,2")
    studio.page.get_by_text("More options").click()
    studio.field("Games").fill("100M")
    studio.button("Start").click()
    expect(studio.page.locator(".running")).to_contain_text("of 100,000,000 games")
    studio.button("Cancel").click()
    expect(studio.page.locator(".brief")).to_contain_text("cancelled")
    expect(studio.page.locator(".earlier")).to_contain_text("partial")


@pytest.mark.slow
def test_a_search_keeps_the_pages_limits_and_its_answer_is_applied(opened):
    studio = opened("werewolf", "[targets]\nside_win = { min = 0.6, of = 'village' }")
    studio.button("Search for a fix…").click()
    studio.button("None").click()
    studio.page.get_by_label("Wolves").check()
    studio.button("Start").click()
    studio.button("Apply these changes").click()
    expect(studio.labelled("Wolves, as a number")).to_have_value("1")
    [manifest] = (studio.folder / "runs").glob("tune-*/manifest.json")
    assert all(metric in manifest.read_text() for metric in ("unfinished", "minutes_median"))
