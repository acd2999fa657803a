"""What `feltwork cards` prints."""

import json

from feltwork.cli.cards import cards


def test_json_stands_alone_on_standard_output(write, capsys):
    cards(write.text("Draft\nName,Qty,Victory Points\nA,2,3.0\n"), as_json=True)
    printed = capsys.readouterr()
    card = {"name": "A", "copies": 2, "values": {"victorypoints": "3"}}
    assert json.loads(printed.out) == {"designs": 1, "copies": 2, "cards": [card]}
    assert "row 2: taken as the header" in printed.err


def test_markup_and_terminal_escapes_stay_text(write, capsys):
    cards(write.text("Name,[/b]\n[red]A,\x1b[2J:smile:\n"))
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("[red]A", "[/b]", "\\x1b[2J:smile:", "1 design, 1 copy"))


def test_a_wide_sheet_loses_no_column(write, capsys):
    headings = [f"Property{number:02}" for number in range(30)]
    cards(write.text(f"Name,{','.join(headings)}\nA{',1' * 30}\n"))
    printed = capsys.readouterr().out
    assert all(heading in printed for heading in headings)
