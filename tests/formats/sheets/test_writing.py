"""Sheets with cells overridden, and changed copies of their files."""

import zipfile

import pytest

from feltwork import Card, read_cards
from feltwork.engine.variations import Override, Variation, varied
from feltwork.errors import FeltworkError
from feltwork.formats.sheets.writing import changed_copy, save_beside

ROWS = [["Name", "Cost", "Copies"], ["=1+1", 1, 2], ["<script>", -2.5, 1]]


class Ware(Card):
    cost: float = 0


def cards(path):
    return [(card.name, card.cost) for card in read_cards(path, Ware)]


def copy_with(path, *cells):
    """The copy, once it is seen to give the cards that the overrides do."""
    variation = Variation(overrides=tuple(Override(path.name, *cell) for cell in cells))
    with varied(variation) as readings:
        wanted = cards(path)
    copy = changed_copy(path.name, readings, variation)
    assert cards(save_beside(path.with_suffix(copy.suffix), copy.data)) == wanted != cards(path)
    return copy


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_the_changed_cell_of_a_text_file_differs(write, encoding, newline):
    text = 'sep=;\nMy cards\n\nName; Cost ;Text\nÉpée;1,5;"two\nlines"\n# dear\n Axe ;"2";"a ""b"""\n\n'
    text = text.replace("\n", newline)
    copy = copy_with(write.text(text, encoding=encoding), ("Axe", "cost", "0.25"))
    assert copy.data == text.replace('"2"', '"0,25"').encode(encoding)


def test_formulas_stay_text_and_negative_numbers_stay_numbers(write):
    path = write.text("Name,Cost,Text\n=1+1,1,+1 Card\n<script>,-2,@all\n'=2,3,'tis\n")
    copy = copy_with(path, ("=1+1", "Cost", "-4"))
    assert copy.data == b"Name,Cost,Text\n'=1+1,-4,'+1 Card\n<script>,-2,'@all\n'=2,3,'tis\n"
    assert [name for name, _ in cards(write.text(copy.data))] == ["=1+1", "<script>", "=2"]


def test_copies_get_a_column_and_short_rows_are_filled(write):
    copy = copy_with(
        write.text("Name,Text,Cost\nAxe,a\nBow,b,2"), ("Bow", "copies", "3"), ("Axe", "cost", "1.125")
    )
    assert copy.data == b"Name,Text,Cost,Copies\nAxe,a,1.1250,1\nBow,b,2,3"


def test_a_row_of_totals_still_adds_up(write):
    copy = copy_with(write.text("Name,Cost,Copies\nAxe,1,2\nBow,2,3\nTotal,8,5\n"), ("Bow", "Copies", "0"))
    assert copy.data.endswith(b"Bow,2,0\nTotal,2,2\n")


def test_a_workbook_keeps_everything_else(write):
    rows = [*ROWS[:2], ["<script>", b'<c r="B3" s="0"><v>2</v></c>', b"<c><f>0+1</f><v>1</v></c>"]]
    path = write.xlsx(Notes=[["Read me"]], Cards=rows, more={"xl/media/art.png": "picture"})
    copy = copy_with(path, ("<script>", "Cost", "7"))
    assert (copy.suffix, "formulas" in copy.note) == (".xlsx", True)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(write.text(copy.data, "new.xlsx")) as new:
        assert [new.read(name) for name in new.namelist()] == [
            old.read(name).replace(b's="0"><v>2', b's="0"><v>7') for name in old.namelist()
        ]


def test_what_cannot_be_edited_becomes_a_plain_csv_and_says_so(write):
    copy = copy_with(write.ods(Cards=ROWS), ("=1+1", "Cost", "7"))
    assert copy.data.decode("utf-8-sig") == "Name,Cost,Copies\r\n'=1+1,7,2\r\n<script>,-2.5,1\r\n"
    assert "plain CSV" in copy.note


def test_a_change_that_meets_no_sheet_is_an_error():
    variation = Variation(overrides=(Override("cards.csv", "Axe", "Cost", "1"),))
    with pytest.raises(FeltworkError, match="did not read it"), varied(variation):
        pass
