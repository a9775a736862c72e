import io
import json
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import simkit
from tests.scenario.deck_lists.lists import edited, ods, xlsx

ROWS = [["Title", "Qty", "Copies"], [2, 40, 1], ["Skip", 30, 1], ["Total", 70]]


def test_show_says_how_a_file_was_read_and_writes_it_out(cli, tmp_path):
    (tmp_path / "cards.csv").write_bytes(xlsx(Deck=ROWS))  # the content decides, not the suffix
    show = ("show", "tough-luck", "--set", "decks=cards.csv#sheet=Deck&count=Qty")
    printed = cli(*show, "--write-deck", "mine.csv").stdout
    assert all(text in printed for text in ("Sheet: Deck", "column Qty", "row 4 (total", "70 cards from 2"))
    written = (tmp_path / "mine.csv").read_bytes()
    assert "exists already" in cli("show", "tough-luck", "--write-deck", "mine.csv", code=2).stderr
    assert (tmp_path / "mine.csv").read_bytes() == written
    again = json.loads(cli("show", "tough-luck", "--set", "decks=mine.csv", "--json").stdout)
    assert (again["cards"]["2"], again["cards"]["skip"], again["deck_lists"][0]["total"]) == (40, 30, 70)


def test_an_edited_file_is_read_again(write):
    for copies in (80, 90):
        write("deck", f"{copies}x 2")
        assert simkit.show("tough-luck", set={"decks": Path("deck")}).scenario.cards["2"] == copies


def bomb(stated_size):
    sink = io.BytesIO()
    with (
        zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("content.xml", "w") as part,
    ):
        for _ in range(201):
            part.write(b" " * 1_000_000)
    return sink.getvalue().replace(struct.pack("<I", 201_000_000), struct.pack("<I", stated_size))


def repeated(element, what):
    return edited(
        ods(Deck=ROWS), f"<table:{element}", f'<table:{element} table:number-{what}-repeated="9999999"'
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bomb(4_000_000_000), "200 MB"),
        (lambda: bomb(100), "200 MB"),
        (lambda: edited(xlsx(Deck=ROWS), 'r="B4"', 'r="XFD1048576"'), "100,000 rows"),
        (lambda: edited(xlsx(Deck=ROWS), 'r="B4"', 'r="XFD9000"'), "3,000,000 cells"),
        (lambda: repeated("table-row", "rows"), "100,000 rows"),
        (lambda: repeated("table-cell", "columns"), "3,000,000 cells"),
        (lambda: b"\n" * 50_000_001, "50 MB"),
        (lambda: b"\n" * 49_000_000, "100,000 rows"),
        (lambda: b"2," * 24_000_000, "3,000,000 cells"),
    ],
)
def test_a_file_past_a_limit_is_refused_within_a_gigabyte(make, message, tmp_path):
    (tmp_path / "deck.xlsx").write_bytes(make())
    capped = 'ulimit -v 1000000; exec "$0" -m simkit show tough-luck --set decks=deck.xlsx'
    done = subprocess.run(
        ["sh", "-c", capped, sys.executable], cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2
    assert message in done.stderr
