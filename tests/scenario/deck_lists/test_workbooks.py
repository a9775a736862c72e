import datetime

import pytest

from simkit.errors import InputError
from tests.scenario.deck_lists.lists import edited, ods, read, xls, xlsx

ROWS = [["Qty", "Card"], [6, 2], [2.9999999999999996, "Skip a Turn"]]
OLD = [["Qty", "Card"], [1, "Clear"]]
DECK = {"2": 6, "skip": 3}


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_the_sheet_with_the_cards_is_read(save):
    reading = read(save(Notes=[["Players", 4]], Deck=[["Draft"], [], *ROWS]))
    assert (reading.copies, reading.sheet, reading.format) == (DECK, "Deck", save.__name__)
    assert reading.skipped == ((1, "title", "Draft"),)


def test_two_decks_need_a_sheet_named_even_if_one_has_a_mistake():
    book = xlsx(Old=OLD, New=[*ROWS, [1, "claer"]])
    with pytest.raises(InputError, match=r"`Old`, `New`.*#sheet=Old"):
        read(book)
    with pytest.raises(InputError, match="sheet `New`, row 4"):
        read(book, "#sheet=new")


@pytest.mark.parametrize("save", [xlsx, xls])
def test_a_hidden_sheet_is_read_only_by_name(save):
    book = save(hidden=["Old"], New=ROWS, Old=OLD)
    assert (read(book).copies, read(book, "#sheet=Old").copies) == (DECK, {"clear": 1})


def test_a_formula_gives_its_saved_result():
    book = edited(xlsx(Deck=[*ROWS, ["=1+1", "clear"]]), "<f>1+1</f><v />", "<f>1+1</f><v>2</v>")
    assert read(book).copies == DECK | {"clear": 2}


def with_ods_cell(rest):
    """The workbook, with a formula in place of each `?` among its rows."""
    old = '<table:table-cell office:value-type="string"><text:p>?</text:p>'
    return lambda rows: edited(ods(Deck=rows), old, f'<table:table-cell table:formula="of:=A1"{rest}')


def with_xlsx_cell(kind, result):
    old = 't="inlineStr"><is><t>?</t></is>'
    return lambda rows: edited(xlsx(Deck=rows), old, f"{kind}><f>A1</f>{result}")


@pytest.mark.parametrize(
    "save",
    [
        with_ods_cell("><text:p/>"),
        with_ods_cell(' office:value-type="string" office:string-value="">'),
        with_xlsx_cell('t="str"', "<v/>"),
        with_xlsx_cell('t="inlineStr"', "<is><t/></is>"),
    ],
)
def test_a_formula_that_gives_empty_text_is_a_blank_cell(save):
    assert read(save([*ROWS, ["?", "?"]])).copies == DECK
    with pytest.raises(InputError, match=r"row 4: .* is blank"):
        read(save([*ROWS, ["?", "clear"]]))


@pytest.mark.parametrize(
    "save",
    [
        with_ods_cell(">"),
        with_ods_cell(' office:value-type="float">'),
        with_xlsx_cell("", "<v/>"),
        with_xlsx_cell('t="str"', ""),
    ],
)
def test_a_formula_with_no_saved_result_is_refused(save):
    with pytest.raises(InputError, match=r"row 4: .*no saved result"):
        read(save([*ROWS, ["?", "?"]]))


def test_an_error_in_an_ods_file_is_refused():
    marked = ' office:value-type="string" xmlns:calcext="urn:calcext" calcext:value-type="error">'
    with pytest.raises(InputError, match=r"row 4: .*spreadsheet error"):
        read(with_ods_cell(marked)([*ROWS, ["?", "?"]]))


def test_entities_that_expand_without_end_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "' + f"&e{n};" * 10 + '">' for n in range(10))
    start = f'<!DOCTYPE d [<!ENTITY e0 "Skip">{entities}]><office:document-content'
    with pytest.raises(InputError, match="damaged"):
        read(edited(edited(ods(Deck=ROWS), "<office:document-content", start), "Skip a Turn", "&e10;"))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: xlsx(Deck=[*ROWS, ["#REF!", "#REF!"]]), "row 4: .*error #REF!"),
        (lambda: xls(Deck=[*ROWS, ["#REF!", "#REF!"]]), "row 4: .*error #REF!"),
        (lambda: xlsx(Deck=[*ROWS, ["=A2", "=B2"]]), "row 4: .*no saved result"),
        (lambda: xlsx(Deck=[*ROWS, [datetime.date(1900, 1, 5), "clear"]]), "row 4: .*whole number"),
        (lambda: xlsx(Deck=[*ROWS, [True, "clear"]]), "row 4: .*whole number"),
        (lambda: xlsx(), "every sheet is empty"),
        (lambda: xlsx(Deck=ROWS)[:-200], "cut short"),
        (lambda: xls(Deck=ROWS)[:1700], "cut short"),
        (lambda: xls(Deck=ROWS)[:512] + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: edited(ods(Deck=ROWS), "</manifest:manifest>", "<manifest:encryption-data/>"), "password"),
    ],
)
def test_a_bad_workbook_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        read(make())
