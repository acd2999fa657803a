"""XLSX and ODS files: their sheets, their kinds of cell, and their sizes."""

import datetime
import json
from pathlib import Path

import pytest

from feltwork.formats.sheets import SheetError, read_cards, read_sheet
from feltwork.model import Card

REFERENCE = Path(__file__).resolve().parents[4] / "shared" / "reference" / "cards"
HEADER = ["Name", "Cost"]


class Priced(Card):
    cost: float = 0.0


@pytest.fixture(params=["xlsx", "ods"])
def book(request, write):
    return getattr(write, request.param)


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference sheets are absent")
def test_real_designers_sheets_have_their_counts():
    cases = [json.loads(line) for line in (REFERENCE / "expected.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        sheet = read_sheet(REFERENCE / case["file"], sheet=case["sheet"])
        assert (len(sheet.designs), sheet.copies_column) == (case["rows"], case["copies_column"])
        assert sheet.copies == len(read_cards(REFERENCE / case["file"])) == case["total_copies"]


def test_the_first_sheet_of_cards_is_read_unless_one_is_named(book):
    path = book(Readme=[["Hello"], ["Version 2"]], Deck=[HEADER, ["A", 1]], Events=[HEADER, ["B", 2]])
    assert read_sheet(path).designs[0].name == "A"
    assert "'Events'" in read_sheet(path).notes[0]
    assert read_sheet(path, sheet="events").designs[0].name == "B"
    with pytest.raises(SheetError, match="Did you mean 'Events'"):
        read_sheet(path, sheet="Evnts")


def test_a_card_class_picks_the_sheet_that_has_its_columns(book):
    class Monster(Card):
        power: int

    path = book(Items=[HEADER, ["Axe", 1]], Monsters=[["Name", "Power"], ["Orc", 3]])
    assert [card.name for card in read_cards(path, Monster)] == ["Orc"]


def test_a_hidden_sheet_is_read_only_by_name(write):
    path = write.xlsx(Old=[HEADER, ["A", 1]], New=[HEADER, ["B", 2]], hidden=["Old"])
    assert [read_cards(path, worksheet=sheet)[0].name for sheet in (None, "Old")] == ["B", "A"]


def test_stored_numbers_are_never_ambiguous_and_lose_their_noise(book):
    path = book(Deck=[HEADER, ["A", 1.125], ["B", 0.1 + 0.2]])
    assert [card.cost for card in read_cards(path, Priced)] == [1.125, 0.3]


def test_a_date_is_reported_where_it_stands(book):
    path = book(Deck=[[""], ["", *HEADER], ["", "A", datetime.date(2024, 1, 2)]])
    with pytest.raises(SheetError, match="sheet 'Deck', row 3, column 'Cost': '2024-01-02' is a date"):
        read_cards(path, Priced)


@pytest.mark.parametrize(
    ("kind", "cell", "message"),
    [
        ("xlsx", b'<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "formula's error"),
        ("xlsx", b"<c><f>1+1</f><v/></c>", "no saved result"),
        ("ods", b'<table:table-cell table:formula="of:=1+1"/>', "no saved result"),
        (
            "ods",
            b'<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error">'
            b"<text:p>#DIV/0!</text:p></table:table-cell>",
            "formula's error",
        ),
    ],
)
def test_a_failed_formula_does_not_pass_as_a_blank(write, kind, cell, message):
    with pytest.raises(SheetError, match=f"row 2, column 'Cost'.*{message}"):
        read_cards(getattr(write, kind)(Deck=[HEADER, ["A", cell]]), Priced)


def test_a_cell_merged_over_rows_applies_to_each(write):
    spanning = b'<table:table-cell office:value-type="float" office:value="4" table:number-rows-spanned="2"/>'
    merge = '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
    for path in (
        write.xlsx(Deck=[HEADER, ["A", 4], ["B"], ["C"]], after=merge),
        write.ods(Deck=[HEADER, ["A", spanning], ["B", b"<table:covered-table-cell/>"], ["C"]]),
    ):
        assert [card.cost for card in read_cards(path, Priced)] == [4, 4, 0]


def repeated_rows(rows, columns, about=""):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" {about}/></table:table-row>'
    ).encode()


def test_empty_cells_may_be_repeated_to_the_edge_of_the_sheet(write):
    assert read_sheet(write.ods(Deck=[HEADER, ["A", 1], repeated_rows(1_048_000, 16_384)])).copies == 1


def test_small_files_that_would_fill_memory_are_refused(write):
    filled = 'office:value-type="float" office:value="1"'
    spaces = (
        b'<table:table-cell office:value-type="string"><text:p><text:s text:c="900000000"/></text:p>'
        b"</table:table-cell>"
    )
    long_string = {"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 30_000}</t></si></sst>"}
    for make in (
        lambda: write.ods(Deck=[HEADER, repeated_rows(1_000_000, 16_384, filled)]),
        lambda: write.ods(Deck=[HEADER, ["A", spaces]]),
        lambda: write.xlsx(Deck=[HEADER, b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>']),
        lambda: write.xlsx(Deck=[[b'<c t="s"><v>0</v></c>']] * 2_000, more=long_string),
        lambda: write.xlsx(Deck=[HEADER], more={"xl/padding.xml": " " * 41_000_000}),
    ):
        with pytest.raises(SheetError, match="too large; the limit is"):
            read_sheet(make())


def test_damage_and_other_archives_are_explained(write):
    whole = write.xlsx(Deck=[HEADER, ["A", 1]]).read_bytes()
    with pytest.raises(SheetError, match="damaged"):
        read_sheet(write.text(whole[: len(whole) // 2], "cut.xlsx"))
    with pytest.raises(SheetError, match="damaged"):
        read_sheet(
            write.xlsx(Deck=[HEADER], more={"xl/sharedStrings.xml": '<sst uniqueCount="99999999999"/>'})
        )
    with pytest.raises(SheetError, match="not an XLSX or ODS"):
        read_sheet(write.archive("letter.docx", {"word/document.xml": "<d/>"}))


def test_the_content_tells_the_format_whatever_the_extension(write):
    workbook = write.xlsx(Deck=[HEADER, ["A", 1]]).read_bytes()
    as_text = read_sheet(write.text("Name,Cost\nA,1\n", "text.xlsx"))
    assert read_sheet(write.text(workbook, "book.csv")).as_json() == as_text.as_json()
