"""Sheets of timed games, as people keep them."""

import datetime as dt
from functools import cache
from pathlib import Path

import pytest

from simkit.errors import InputError
from simkit.scenario.loading import load_scenario
from simkit.studies.box.playtests.sheet import read_playtests
from tests.scenario.deck_lists.lists import xlsx

scenario_of = cache(load_scenario)


@pytest.fixture
def read(tmp_path):
    def sheet_of(data, game="tough-luck", selectors=""):
        path = Path(tmp_path, "tests.csv")
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_playtests(f"{path}{selectors}", scenario_of(game))

    return sheet_of


def times(sheet):
    return [(game.players, game.minutes) for game in sheet.games]


@pytest.mark.parametrize(
    ("cell", "minutes"),
    [
        *[
            (cell, 45)
            for cell in ("45", "45 min", "45m", "45 Minutes", "~45", "45'", "0:45", "45:00", "40-50")
        ],
        *[(cell, 65) for cell in ("1:05", "01:05:00", "1h05", "1 h 5 min", "1 hour and 5 minutes", "65ish")],
        *[(cell, 90) for cell in ("1.5 hours", "1½ h", "about 90 (with teaching)")],
        *[(cell, 12.5) for cell in ("12.5", "12,5", "12:30", "12m30s", "0:12:30", "750 s")],
    ],
)
def test_a_time_is_read_as_meant(read, cell, minutes):
    assert times(read(f"players;minutes\n3;30\n4;{cell}\n")) == [(3, 30), (4, pytest.approx(minutes))]


@pytest.mark.parametrize(
    ("heading", "cell", "minutes"),
    [
        ("Length (m:ss)", "1:30", 1.5),
        ("Time (h:mm)", "7:00", 420),
        ("Hours", "1.5", 90),
        ("Duration (s)", "90", 1.5),
    ],
)
def test_a_heading_gives_the_unit(read, heading, cell, minutes):
    assert times(read(f"Players,{heading}\n4,{cell}\n")) == [(4, minutes)]


def test_a_row_of_units_gives_the_unit(read):
    assert times(read("Players,Length\n-,(h)\n4,1.5\n")) == [(4, 90)]


def test_a_colon_is_read_beside_the_other_games_and_the_reading_is_told(read):
    sheet = read("players,minutes\n4,4\n4,3:30\n")
    assert times(sheet) == [(4, 4), (4, 3.5)]
    assert sheet.notes == ["Times such as 3:30 (row 3) were read as minutes and seconds."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_untidy_sheet_reads_like_a_clean_one(read, encoding):
    rows = [
        "Playtests at Zoé's;;;",
        "",
        "Date;No. of players;Play time;Winner's seat",
        "3 Jan;4p;45 min;1st",
        ";;;",
        "4 Jan;three;1:05;Seat 3",
        "Date;No. of players;Play time;Winner's seat",
        "5 Jan;Ann, Bo;20;last",
        "6 Jan;5;forgot;Zoé",
        "7 Jan;;;",
        "Average;3,5;43,3;",
    ]
    sheet = read("\r\n".join(rows).encode(encoding))
    assert times(sheet) == [(4, 45), (3, 65), (2, 20), (5, None)]
    assert [game.winner for game in sheet.games] == ["0", "2", "1", ""]
    assert "No time was given for 1 game: row 9." in sheet.notes
    assert any("winner was left out of 1 game" in note and "Zoé" in note for note in sheet.notes)


def test_a_workbook_with_cells_that_are_times(read):
    games = [["Players", "Length"], [4, dt.time(1, 5)], [], [3, dt.timedelta(minutes=40)], [2.0, 25]]
    assert times(read(xlsx(Notes=[["To do"]], Games=games))) == [(4, 65), (3, 40), (2, 25)]


def test_a_start_and_an_end_give_the_length(read):
    sheet = read("players,start,end\n4,19:30,20:15\n3,23:50,0:20\n2,12:40 pm,1:05 pm\n")
    assert times(sheet) == [(4, 45), (3, 30), (2, 25)]


def test_settings_count_only_where_they_change_the_game(read):
    sheet = read("players,minutes,Face down,Voluntary pickup,cards.clear\n4,9,6,yes,\n4,9,4,no,0\n4,9,,,4\n")
    wanted = [{"rules.face_down": 6, "rules.voluntary_pickup": True}, {"cards.clear": 0}, {}]
    assert [game.settings for game in sheet.games] == wanted


def test_rows_can_be_selected(read):
    assert times(read("players,minutes,Version\n4,9,1\n3,12,2\n", selectors="#where=Version:2")) == [(3, 12)]


@pytest.mark.parametrize(
    ("game", "players", "cells", "winners"),
    [
        ("tough-luck", 4, ["0", "3", "first"], ["0", "3", "0"]),
        ("hold-the-gates", 3, ["Won", "loss"], ["won", "lost"]),
        ("werewolf", 7, ["Village", "2"], ["village", "1"]),
    ],
)
def test_winners(read, game, players, cells, winners):
    sheet = read("players,minutes,winner\n" + "".join(f"{players},20,{cell}\n" for cell in cells), game)
    assert [playtest.winner for playtest in sheet.games] == winners


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a row of headings"),
        ("who,minutes\n4,20\n", "needs a row of headings.*who, minutes"),
        ("players,minutes\n", "no game here has a time"),
        ("players,minutes\n4,ages\n", "row 2.*ages.*cannot be read as a time"),
        ("players,minutes\n4,-5\n", "row 2.*cannot take"),
        ("players,minutes\n4,20\n,25\n", "row 3.*players is blank"),
        ("players,minutes\nn/a,20\n", "not a number of players"),
        ("players,minutes\nthree/four,20\n", "not a number of players"),
        ("players,minutes\n40,20\n", "for 2 to 12 players"),
        ("players,minutes\n4,2:30\n4,3:10\n", "could be hours or minutes"),
        ("players,minutes,winner\n4,20,5\n", "no such seat"),
        ("players,minutes,mins\n4,20,25\n", "could hold the minutes"),
        ("players,minutes,face down\n4,20,lots\n", "row 2.*face_down"),
    ],
)
def test_a_sheet_that_cannot_be_trusted_gets_a_message(read, text, message):
    with pytest.raises(InputError, match=f"tests.csv.*{message}"):
        read(text)
