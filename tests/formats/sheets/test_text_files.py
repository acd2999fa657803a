"""CSV and TSV files, however they were saved or typed."""

import pytest

from feltwork.formats.sheets import SheetError, read_sheet

PLAIN = "Name,Qty,Cost\nCafé,2,1.5\nOllie,1,3\n"
CARDS = [
    {"name": "Café", "copies": 2, "values": {"cost": "1.5"}},
    {"name": "Ollie", "copies": 1, "values": {"cost": "3"}},
]
RESAVINGS = {
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "tabs": PLAIN.replace(",", "\t"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "declared separator": "sep=:\n" + PLAIN.replace(",", ":"),
    "padding": ' NAME , qty ,Cost\xa0\n "Café" , 2.0 , 1.50\nOllie, x1, 3.0',
    "separate accents": PLAIN.replace("é", "e\u0301"),
    "title": "Skate game, second draft\n\n" + PLAIN,
    "details": "Title,Skate\nCount,3\n" + PLAIN,
    "group names": "Card,,Values\n" + PLAIN,
    "empty rows and columns": ",,,,\n,Name,,Qty,Cost,\n,,,,,\n,Café,,2,1.5,\n \n,Ollie,,1,3,\n,,,,,\n",
    "very many empty columns": PLAIN.replace("\n", "," * 16_000 + "\n"),
    "trailing separator": PLAIN.replace("3\n", "3,\n"),
    "totals": PLAIN + "Total,3,4.5\n",
    "unlabelled totals": PLAIN + ",3,\n",
    "subtotals": "Name,Qty,Cost\nCafé,2,1.5\nSubtotal,2,\nOllie,1,3\nSubtotal,1,\nTotal,3,\n",
    "sections": "Name,Qty,Cost\nDrinks,,\nCafé,2,1.5\n# a comment\nName,Qty,Cost\nOllie,1,3\n",
    "markdown": "```\n| Name | Qty | Cost |\n|---|---|---|\n| Café | 2 | 1.5 |\n| Ollie | 1 | 3 |\n```\n",
}


def names(path):
    return [design.name for design in read_sheet(path).designs]


@pytest.mark.parametrize("text", RESAVINGS.values(), ids=RESAVINGS)
def test_each_resaving_reads_the_same(write, text):
    assert read_sheet(write.text(text)).as_json() == {"designs": 2, "copies": 3, "cards": CARDS}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_each_encoding_reads_the_same(write, encoding):
    assert read_sheet(write.text(PLAIN, encoding=encoding)).as_json()["cards"] == CARDS


@pytest.mark.parametrize(
    "heading", ["Qty", "QUANTITY", "Count", "Copies", "@count", "# of cards", "Quantité"]
)
def test_copies_go_by_any_usual_heading(write, heading):
    assert read_sheet(write.text(f"Name,{heading}\nA,3\nB,0\nA,1\n")).copies == 4


def test_count_is_a_property_beside_a_surer_heading(write):
    (design,) = read_sheet(write.text("Name,Count,Copies\nA,7,2\n")).designs
    assert (design.copies, design.values) == (2, {"Count": "7"})


def test_a_doubtful_heading_does_not_count_copies_but_is_noted(write):
    sheet = read_sheet(write.text("Name,Amount\nCoin,5\n"))
    assert sheet.copies == 1
    assert "call it Copies" in sheet.notes[0]


def test_rows_are_numbered_as_a_spreadsheet_shows_them(write):
    sheet = read_sheet(write.text('Draft\n\nName,Text\nA,"two\nlines"\n\nB,one\n'))
    assert [(design.row, design.values["Text"]) for design in sheet.designs] == [
        (4, "two\nlines"),
        (6, "one"),
    ]


def test_bare_quotes_are_text(write):
    (design,) = read_sheet(write.text('Name\tText\n6" nail\t"Ouch," he said\n')).designs
    assert (design.name, design.values["Text"]) == ('6" nail', '"Ouch," he said')


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name\nStop, thief\nGo; now\n", ["Stop, thief", "Go; now"]),
        ("My game\n\nTitle\nA\n", ["A"]),
        ("Name,Qty\nAdd,1\nSum,1\nHalve,1\nSum,5\n", ["Add", "Sum", "Halve", "Sum"]),
        ("Name,Type,Cost\nBaron,Title,2\nCount,Title,3\n", ["Baron", "Count"]),
        ("Name,Cost\n7.0,1\n,2\n", ["7", "Card 2"]),
        ("Id,Monster,Art\n1,Orc,a.png\n2,Imp,b.png\n", ["Orc", "Imp"]),
        ("Suit,Rank\nHearts,2\nHearts,3\n", ["Hearts 2", "Hearts 3"]),
        ("Bestiary,Draft\n\nMonster,Power,Speed\nOrc,3,1\n", ["Orc"]),
        ("Attack;Defence\n1,5;2\n", ["Card 1"]),
    ],
)
def test_names_are_found_or_made(write, text, expected):
    assert names(write.text(text)) == expected


def test_repeated_and_missing_headings_keep_their_values(write):
    (design,) = read_sheet(write.text("Name,Icon,Icon,\nA,sun,moon,redraw\n")).designs
    assert design.values == {"Icon": "sun", "Icon (2)": "moon", "Column D": "redraw"}


def test_codes_lists_and_ambiguous_numbers_stay_as_written(write):
    sheet = read_sheet(write.text("Name;Id;Faces;Gold\nA;007;1,2;1,200\nB;008;1,2,3;5\n"))
    assert sheet.designs[0].values == {"Id": "007", "Faces": "1,2", "Gold": "1,200"}
    assert "row 2, column 'Gold'" in sheet.notes[-1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("Name,Qty\n", "no cards below"),
        ("Ollie,3,1\nHeelflip,2,2\n", "row 1: expected headings"),
        ('Name,Text\nA,"oops\nB,"fine"\n', "row 2: a cell opens a quote"),
        ("Name,Cost\nA,1,5\n", "row 2: has 3 cells"),
        ("Name,Cost,Text\nA,1,5,\nB,2,\n", "row 2: has 4 cells"),
        ("Name,Qty\nA,2\nB,\n", "row 3, column 'Qty': is blank"),
        ("Name,Qty\nA,-1\n", "negative"),
        ("Name,Qty\nA,1.5\n", "not a whole number"),
        ("Name,Qty\nA,1.000\n", "Write 1 or 1000"),
        ("Name,Qty,Quantity\nA,1,2\n", "both 'Qty' and 'Quantity'"),
        ("Name,Qty\nA,1\nB,1\nTotal,5\n", "row 4: looks like a row of totals"),
        ("Name,Qty\n#REF!,1\n", "formula's error"),
        ("<!DOCTYPE html><title>Sign in</title>", "HTML"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x01\x02", "not a card sheet"),
        (b"Name\n\x81\x8d", "byte 6"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
    ],
)
def test_what_cannot_be_read_is_explained(write, content, message):
    with pytest.raises(SheetError, match=rf"cards\.csv.*{message}"):
        read_sheet(write.text(content))


@pytest.mark.parametrize(
    ("start", "repeated", "times", "message"),
    [
        ("Name,Qty\n", "A,60000\n", 2, "100,000 copies"),
        ("Name\n", "A\n", 50_000, "50,000 rows"),
        ("Name", ",a", 500, "500 columns"),
        ("Name\n", "A", 40_000, "32,767 characters"),
        ("Name\n", "A", 10_000_000, "10,000,000 bytes"),
    ],
)
def test_limits_are_stated(write, start, repeated, times, message):
    with pytest.raises(SheetError, match=f"the limit is {message}"):
        read_sheet(write.text(start + repeated * times))
