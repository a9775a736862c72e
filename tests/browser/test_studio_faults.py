"""What the studio does when things go wrong, and its longer waits. Each test has a server of its own."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import simkit
from tests.browser.studio_page import StudioPage, page_at, studio_page
from tests.web.serving import studio_in

GAME = Path(__file__).parents[1] / "reporting/awkward_game.py"


def test_edits_to_a_games_file_are_followed_and_none_takes_the_server_down(browser, tmp_path, monkeypatch):
    text, file = GAME.read_text("utf-8"), Path(shutil.copy(GAME, tmp_path / "game.py"))
    with studio_page(browser, tmp_path, "game.py", games=200) as studio:
        studio.settle()
        before = studio.value("turns_median")
        file.write_text(f"{text}oops(\n", "utf-8")
        expect(studio.fault).to_contain_text(f"line {text.count(chr(10)) + 1}")
        expect(studio.figures).to_have_attribute("data-state", "stale")
        assert studio.value("turns_median") == before

        file.write_text("import os\nos._exit(3)\n")
        expect(studio.fault).to_contain_text("crashed")
        with monkeypatch.context() as patch:
            patch.setattr("simkit.web.tuning.SECONDS_TO_LOAD", 3)
            file.write_text("import time\nwhile True:\n    time.sleep(1)\n")
            expect(studio.fault).to_contain_text("a loop that never ends")

        file.write_text(text.replace("option(20,", "option(50,"), "utf-8")
        expect(studio.labelled("Goal, as a number")).to_have_value("50")
        studio.settle()
        assert studio.value("turns_median") > before


def test_a_second_tab_a_stopped_server_and_a_restart(browser, tmp_path):
    with (
        studio_in(tmp_path, "tough-luck", games=200, keeping_edits=True) as running,
        page_at(browser, running.address, tmp_path) as first,
    ):
        first.settle()
        with first.changing():
            first.type("Face down, as a number", 6)
        turns = first.value("turns_median")

        second = StudioPage(first.page.context.new_page(), tmp_path)
        second.page.goto(running.address)
        expect(first.dialog).to_contain_text("open in another tab")
        expect(second.labelled("Face down, as a number")).to_have_value("6")
        first.button("Use this tab").click()
        expect(second.dialog).to_contain_text("open in another tab")
        expect(first.dialog).to_have_count(0)

        running.stop()
        expect(first.dialog).to_contain_text("has stopped")
    with studio_page(browser, tmp_path) as again:
        again.settle()
        assert again.value("turns_median") == turns
        expect(again.button("Undo")).to_be_enabled()


@pytest.mark.slow
def test_a_learned_player_is_usable_while_it_trains_and_gives_hints(browser, tmp_path):
    """The training is far too long to finish."""
    endless = ["strategies=learned:effort=1000"]
    with studio_page(browser, tmp_path, "kuhn-poker", games=500, set=endless) as studio:
        expect(studio.figures.get_by_role("status")).to_contain_text("stand-in player. Training")
        expect(studio.figures).to_have_attribute("data-state", "rough")
        expect(studio.page.locator('[data-chart="win_share"]')).to_be_visible()
        studio.button("Players").click()
        with studio.changing():
            studio.field("Everyone plays").select_option(label="Basic")

        studio.deal()
        studio.button("Hint").click()
        hint = studio.page.locator(".hint")
        expect(hint.locator("tbody tr")).to_have_count(2)
        advised = studio.page.locator(".move", has_text="Hint")
        expect(advised).to_contain_text(hint.locator("strong").inner_text(), ignore_case=True)
        advised.click()
        expect(hint).to_have_count(0)


@pytest.mark.slow
def test_a_rule_that_loops_in_machine_code_is_stopped_at_its_line(browser, tmp_path):
    loop = "    while rules.goal == 21 and state.score[seat] >= 0:\n        state.龍 ^= 1\n"
    text = GAME.read_text("utf-8").replace("    state.龍 += move\n", loop)
    (tmp_path / "game.py").write_text(text, "utf-8")
    with studio_page(browser, tmp_path, "game.py", games=200) as studio:
        studio.settle()
        studio.type("Goal, as a number", 21)
        expect(studio.fault).to_contain_text("game.py, line")
        studio.type("Goal, as a number", 22)
        expect(studio.fault).to_have_count(0)
        studio.settle()


@pytest.fixture(scope="module")
def library(browser, tmp_path_factory):
    with studio_page(browser, tmp_path_factory.mktemp("library")) as studio:
        yield studio


@pytest.mark.slow
@pytest.mark.parametrize("game", [game["game"] for game in simkit.games().to_dict()["games"]])
def test_every_library_game_is_played_to_its_end(library, game):
    library.choose(game)
    library.deal()
    library.play_on()
    expect(library.page.locator(".result")).to_be_visible()
    assert library.overflows() == []
    library.go("Watch")
    library.button("To the end").click()
    expect(library.page.locator(".result")).to_be_visible()
