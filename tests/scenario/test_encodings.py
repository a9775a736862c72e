"""Deck lists and scenarios in the encodings that editors and spreadsheets save."""

import codecs
import gzip
import json

import pytest

from simkit.errors import InputError
from simkit.scenario.loading import load_scenario
from simkit.scenario.reading.decoding import decode_text
from tests.scenario.deck_lists.lists import names_of, read, xlsx

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
FOREIGN = [("Żółw", "cp1250"), ("Рыцарь", "windows-1251"), ("魔法使い", "Shift-JIS"), ("ソード", "cp932")]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252", "mac_roman"])
@pytest.mark.parametrize("text", ["geprüft,1", "Épée,2", "Señor,2", "Größe,2", "name = “Café”"])
def test_short_text_is_decoded_however_it_was_saved(text, encoding):
    decoded = decode_text(text.encode(encoding))
    assert (decoded.text, decoded.assumed) == (text, encoding not in UNICODE)


@pytest.mark.parametrize("text", ["6\xd7 Reverse", "card;count\nSkip\xa0a\xa0Turn;\xa06", "2x Fée\n3x Épée"])
def test_windows_signs_and_spaces_are_decoded(text):
    assert decode_text(text.encode("cp1252")).text == text


@pytest.mark.parametrize(
    "text",
    [
        *("", "2", "龍", "🂡,1", "Ace™,2", "BMW,2", "OTTO,2\nFée,1", "a+AGE-,2", "~{<:~},2", "Skip,2\n\x1a"),
        "# once encoding=cp1252\nSeñor,2",
        '<meta charset="cp1252">é',
        pytest.param("Skip,1\n" * 100_000 + "Señor,2", id="late accent"),
    ],
)
def test_utf8_is_never_taken_for_anything_else(text):
    decoded = decode_text(text.encode())
    assert (decoded.text, decoded.assumed) == (text, False)


@pytest.mark.parametrize(
    "data",
    [
        "card,count\nSkip,2".encode("utf-16")[:-1],
        codecs.BOM_UTF8 + b"Se\xf1or,2\n",
        b"card,count\nSkip,2\n" + bytes(100),
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        gzip.compress(b"card,count\nSkip,2\n", mtime=0),
    ],
)
def test_a_damaged_or_binary_file_is_refused(data):
    with pytest.raises(InputError, match=r"save it (again )?as UTF-8"):
        read(data)


@pytest.mark.parametrize("form", ["card;count\nSkip;1\n{};2\n", "2x {}\n1x Skip", "{},2\nSkip,1"])
@pytest.mark.parametrize(("card", "encoding"), FOREIGN)
def test_another_code_page_is_read_once_it_is_named(card, encoding, form):
    data, names = form.format(card).encode(encoding), names_of(card, "Skip")
    with pytest.raises(InputError, match=r"has no card .* read as (cp1252|mac-roman)\..*`#encoding=`"):
        read(data, names=names)
    deck_list = read(data, f"#encoding={encoding}", names)
    assert (deck_list.copies, deck_list.encoding_assumed) == ({card: 2, "Skip": 1}, False)


@pytest.mark.parametrize(("row", "selection"), [("Fée,2", ""), ("Skip,", "#encoding=cp1250")])
def test_an_encoding_is_not_offered_where_it_cannot_be_the_cause(row, selection):
    with pytest.raises(InputError, match="row 2") as refusal:
        read(f"card,count\n{row}", selection)
    assert "encoding" not in str(refusal.value)


def test_an_encoding_is_offered_where_garbling_hides_the_layout():
    with pytest.raises(InputError, match="`#encoding=`"):
        read("Żółw,2".encode("cp1250"), names=names_of("Żółw"))


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        *(
            (b"Skip,2", name, "must name a text encoding")
            for name in ("polish", "hex", "rot13", "zlib", "punycode", "unicode_escape", "a%00")
        ),
        (b"Se\xf1or,2", "utf-8", "it is not utf-8; correct `encoding=`"),
        (b"Skip,2\n\x83", "cp932", "it is not cp932"),
        ("card,count\nFée,2".encode(), "cp1250", "no card .* read as cp1250"),
        pytest.param(xlsx(Deck=[["Skip", 2]]), "cp1250", "workbook.*leave out `encoding=`", id="workbook"),
    ],
)
def test_a_wrong_encoding_is_refused(data, encoding, message):
    with pytest.raises(InputError, match=message):
        read(data, f"#encoding={encoding}")


@pytest.mark.parametrize(("encoding", "assumed"), [("cp1252", True), ("utf-8", False)])
def test_show_says_which_encodings_were_assumed(cli, tmp_path, encoding, assumed):
    (tmp_path / "deck.csv").write_text("card,count,text\n2,40,Épée\n3,40,Größe\n", encoding)
    (tmp_path / "base.toml").write_text('# Épée, Größe\ngame = "tough-luck"\n', encoding)
    (tmp_path / "a.toml").write_text('extends = "base.toml"\ndecks = "deck.csv"\n')
    printed = cli("show", "a.toml").stdout
    assert ("base.toml is not Unicode, so cp1252 was assumed" in printed) == assumed
    assert ("Encoding: not Unicode, so cp1252 was assumed" in printed) == assumed
    facts = json.loads(cli("show", "a.toml", "--json").stdout)
    assert facts["assumed_encodings"] == ({"base.toml": "cp1252"} if assumed else {})
    assert [(d["encoding"], d["encoding_assumed"]) for d in facts["deck_lists"]] == [(encoding, assumed)]


def test_a_garbled_name_in_a_scenario_says_how_the_file_was_read(tmp_path):
    (tmp_path / "a.toml").write_text('game = "tough-luck"\n[cards]\n"Рыцарь" = 2\n', "cp1251")
    with pytest.raises(InputError, match=r"no card .*a\.toml was read as .*save it as UTF-8"):
        load_scenario(tmp_path / "a.toml")
