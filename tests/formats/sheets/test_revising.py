"""Changing a person's own sheet, and nothing else in it."""

import datetime
import random
import zipfile
from io import BytesIO

import pytest

from feltwork.formats.sheets import SheetError
from feltwork.formats.sheets.changes import Shifting, Typing, Unsafe
from feltwork.formats.sheets.revising import OpenSheet

ROWS = [["Name", "Cost", "Copies"], ["Axe", 1, 2], ["Bow", 2, 3]]


def typed(*cells):
    return Typing(cells=cells)


def rows(op, *which, at=0):
    return Shifting(op=op, which=which, at=at)


def columns(op, *which, at=0):
    return Shifting(op=op, axis="columns", which=which, at=at)


def revised(text, *changes, encoding="utf-8"):
    return OpenSheet(text.encode(encoding), "cards.csv").revised(changes).data.decode(encoding)


def book(path, worksheet=""):
    return OpenSheet(path.read_bytes(), path.name, worksheet)


def parts(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_rows_move_with_their_own_bytes(encoding, end):
    head = "sep=;\nMy café\n\nName;Cost;Copies\n"
    before = head + '"Épée"; 1,5 ;2\n# Ranged\nBow;2;3\n;;\nCap;1;1'
    after = head + 'Cap;1;1\n"Épée"; 1,5 ;2\n# Ranged\n;;\nNet;;4'
    changes = rows("remove", 5), rows("move", 6, at=3), typed((7, 0, "Net"), (7, 2, "4"))
    assert revised(before.replace("\n", end), *changes, encoding=encoding) == after.replace("\n", end)


def test_titles_and_comments_outlive_their_column():
    text = "My game\n\nArt,Name,Copies\na.png,Axe,2\n# Ranged\nb.png,Bow,3\n"
    changes = columns("remove", 0), columns("insert", 0, at=1), typed((2, 1, "Cost"))
    assert revised(text, *changes) == "My game\n\nName,Cost,Copies\nAxe,,2\n# Ranged\nBow,,3\n"


def test_new_cells_are_quoted_as_the_file_quotes():
    changes = typed((1, 0, "Hatchet"), (2, 0, "Bow"), (2, 1, "3"))
    assert revised('"Name","Copies"\n"Axe",2\n', changes) == '"Name","Copies"\n"Hatchet",2\n"Bow",3\n'
    assert revised('"Name","Copies"\n"Axe","2"\n', changes).endswith('"Bow","3"\n')


def test_a_single_column_gains_a_separator():
    assert revised("Name\nAxe, old\nBow\n", typed((0, 1, "Cost"))) == 'Name,Cost\n"Axe, old",\nBow,\n'


def test_a_formula_stays_text(write):
    change = typed((1, 0, "=HYPERLINK(1)"), (1, 1, "-1"), (2, 0, "@<b>&"))
    text = revised("Name,Cost\nAxe,1\n+Bow,2\n+Cap,3\n", change)
    assert text == "Name,Cost\n'=HYPERLINK(1),-1\n'@<b>&,2\n+Cap,3\n"
    new = book(write.xlsx(Cards=ROWS)).revised([change])
    assert [design.name for design in new.sheet.designs] == ["=HYPERLINK(1)", "@<b>&"]
    assert b"<f>" not in parts(new.data)["xl/worksheets/1.xml"]


def test_totals_follow_the_rows():
    text = "Name,Cost,Copies\nAxe,1,2\nBow,2,3\nTotal,8,5\n"
    assert revised(text, rows("copy", 2, at=3), typed((1, 2, "4"))).endswith("Bow,2,3\nTotal,16,10\n")


@pytest.mark.parametrize(
    ("text", "row", "column", "cells"),
    [
        ("Name,Copies\nAxe,many\n", 1, 1, [(1, 1, "2")]),
        ('Name,Copies\n"Axe,2\nBow,1\n', 1, 0, [(1, 0, "Axe")]),
        ("Name,Text\nAxe,Hit, hard\nBow,Shoot\n", 1, -1, [(1, 1, "Hit, hard"), (1, 2, "")]),
    ],
)
def test_a_sheet_that_cannot_be_read_is_marked_and_can_be_mended(text, row, column, cells):
    sheet = OpenSheet(text.encode(), "cards.csv")
    first = sheet.as_json()["marks"][0]
    assert (first["is_problem"], first["row"], first["column"]) == (True, row, column)
    assert "cards.csv, row 2" in sheet.failure
    assert sheet.revised([typed(*cells)]).failure == ""


def test_an_empty_file_can_be_filled():
    assert revised("", typed((0, 0, "Name"), (1, 0, "Axe"))) == "Name\nAxe\n"


def test_what_a_text_file_cannot_hold_is_refused():
    with pytest.raises(Unsafe, match="Windows-1252, which has no '♠'"):
        revised("Name,Cost\nÉpée,1\n", typed((1, 0, "♠")), encoding="cp1252")
    with pytest.raises(SheetError, match="row 2, column A: the text holds a control character"):
        revised("Name,Cost\nAxe,1\n", typed((1, 0, "a\x02")))
    with pytest.raises(SheetError, match="too large"):
        revised("Name,Cost\nAxe,1\n", typed((40_000, 400, "far")))


def test_a_workbook_keeps_its_other_parts_and_its_formats(write):
    styled = [["Title"], *ROWS[:2], ["Bow", b'<c s="0"><v>2</v></c>', 3]]
    after = '<mergeCells><mergeCell ref="A1:C1"/></mergeCells><hyperlinks><hyperlink ref="B4"/></hyperlinks>'
    path = write.xlsx(Notes=[["Read me"]], Cards=styled, after=after, more={"xl/media/art.png": "picture"})
    changes = [rows("move", 3, at=2), columns("insert", 0, at=1), typed((1, 1, "Kind"), (2, 2, "7"))]
    new = book(path, "Cards").revised(changes)
    assert new.as_json()["rows"][1:] == [
        ["Name", "Kind", "Cost", "Copies"],
        ["Bow", "", "7", "3"],
        ["Axe", "", "1", "2"],
    ]
    was, now = parts(path.read_bytes()), parts(new.data)
    assert [name for name in was if was[name] != now[name]] == ["xl/worksheets/2.xml"]
    for kept in (b'<c r="C3" s="0"><v>7</v></c>', b'<mergeCell ref="A1:C1"/>', b'<hyperlink ref="C3"/>'):
        assert kept in now["xl/worksheets/2.xml"]


def test_a_date_is_mended_by_typing_over_it(write):
    sheet = book(write.xlsx(Cards=[ROWS[0], ["Axe", datetime.date(2024, 1, 2), 1]]))
    assert "date" in sheet.as_json()["marks"][0]["text"]
    assert sheet.revised([typed((1, 1, "12"))]).as_json()["marks"] == []


def test_formulas_are_neither_typed_over_nor_moved(write):
    sheet = book(write.xlsx(Cards=[*ROWS, ["Cap", b"<c><f>B2+B3</f><v>3</v></c>", 1]]))
    with pytest.raises(Unsafe, match="cell B4 holds a formula"):
        sheet.revised([typed((3, 1, "9"))])
    with pytest.raises(Unsafe, match="cannot move, since it has formulas"):
        sheet.revised([rows("remove", 1)])
    new = parts(sheet.revised([typed((1, 1, "5"), (4, 0, "Net"), (4, 2, "1"))]).data)
    assert b"<f>B2+B3</f><v>3</v>" in new["xl/worksheets/1.xml"]
    assert b'fullCalcOnLoad="1"' in new["xl/workbook.xml"]


def test_rows_stay_where_another_worksheet_refers_to_them(write):
    path = write.xlsx(Cards=ROWS, Sums=[["All", b"<c><f>SUM(Cards!C2:C3)</f><v>5</v></c>"]])
    with pytest.raises(Unsafe, match="other parts of the workbook refer"):
        book(path, "Cards").revised([rows("insert", 0, at=1)])


def test_an_ods_file_goes_on_as_csv(write):
    sheet = book(write.ods(Cards=[*ROWS, ["=Cap", 1.234, 1]]))
    with pytest.raises(Unsafe, match="not edited in place"):
        sheet.revised([typed((1, 1, "5"))])
    assert OpenSheet(sheet.as_csv(), "copy.csv").sheet.as_json() == sheet.sheet.as_json()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_any_run_of_changes_agrees_with_a_plain_list(write, kind):
    chance, texts = (
        random.Random(1),
        ["a,b", 'say "hi"', "two\nlines", "=1", "'=1", "7", "007", "x;y", "_x0041_"],
    )
    wanted = [["Name", "Title", "Card"], ["Axe", "b", "c"], ["Bow", "e", "f"]]
    path = (
        write.xlsx(Cards=wanted)
        if kind == "xlsx"
        else write.text("".join(",".join(r) + "\n" for r in wanted))
    )
    sheet = book(path)
    for _ in range(60):
        one, other, column = (
            chance.randrange(1, len(wanted)),
            chance.randrange(1, len(wanted)),
            chance.randrange(3),
        )
        match chance.choice(["set", "set", "copy", "move", "remove"]):
            case "copy":
                change = rows("copy", one, at=other)
                wanted.insert(other, list(wanted[one]))
            case "move":
                change = rows("move", one, at=other)
                wanted.insert(other - (one < other), wanted.pop(one))
            case "remove" if len(wanted) > 2:
                change = rows("remove", one)
                del wanted[one]
            case _:
                wanted[one][column] = chance.choice(texts)
                change = typed((one, column, wanted[one][column]))
        sheet = sheet.revised([change])
        assert sheet.as_json()["rows"] == wanted
