"""Saving a deck's faces, and what else in the table file follows its sheet."""

import tomllib

import pytest

from feltwork.formats.faces import FaceError
from feltwork.formats.sheets.changes import Typing
from feltwork.studio.cards import faces, sheets

SHEET = b"Name,Kind,Copies\nAxe,Tool,2\nBow,Arm,1\n"
TABLE = b"""format = "feltwork table"
version = 1

# Mine.
[things.deck]
kind = "deck"
sheet = "cards.csv"
filter.Kind = "Tool"
"""
TEXT = {"kind": "text", "text": "{kind} {{Kind}}", "when": "Kind", "x": 4, "y": 4, "width": 20, "height": 9}


@pytest.fixture
def source(tmp_path):
    (tmp_path / "cards.csv").write_bytes(SHEET)
    return lambda content: faces.Source(tmp_path, content, "deck", "", "", "")


def test_a_back_brings_the_automatic_face_with_it_and_both_go_again(source):
    automatic = faces.outline(source(TABLE), "Game")
    assert [card["name"] for card in automatic["cards"]] == ["Axe"]
    content = faces.saved(source(TABLE), "back", {"background": "red"}, "Game")
    now = faces.outline(source(content), "Game")
    assert now["keys"] == {"front": "deck", "back": "deck_back"}
    assert now["faces"]["front"] == automatic["faces"]["front"] | {"back": "deck_back"}
    assert faces.saved(source(content), "front", None, "Game") == TABLE


def test_a_face_that_another_deck_wears_is_kept(source):
    content = faces.saved(source(TABLE), "front", {"elements": [TEXT]}, "Game")
    content += b'\n[things.other]\nkind = "pile"\nface = "deck"\n'
    table = tomllib.loads(faces.saved(source(content), "front", None, "Game").decode())
    assert ("face" in table["things"]["deck"], list(table["faces"])) == (False, ["deck"])


def test_the_deck_and_its_back_take_the_face_s_size(source):
    content = faces.saved(source(TABLE), "back", {"elements": [TEXT]}, "Game")
    front = faces.resized(faces.outline(source(content), "Game")["faces"]["front"], [127, 177.8])
    table = tomllib.loads(faces.saved(source(content), "front", front, "Game").decode())
    assert table["things"]["deck"]["size"] == [127, 177.8]
    assert table["faces"]["deck_back"]["elements"][0]["width"] == 40


def test_a_wrong_face_is_not_saved(source):
    with pytest.raises(FaceError, match="'reed' is not a colour"):
        faces.saved(source(TABLE), "front", {"background": "reed"}, "Game")


def test_faces_and_filters_follow_a_renamed_column(source):
    content = faces.saved(source(TABLE), "front", {"elements": [TEXT]}, "Game")
    _, _, content = sheets.revise(SHEET, "cards.csv", "", [Typing(cells=[(0, 1, "Family")])], content)
    table = tomllib.loads(content.decode())
    assert table["things"]["deck"]["filter"] == {"Family": "Tool"}
    assert table["faces"]["deck"]["elements"] == [TEXT | {"text": "{Family} {{Kind}}", "when": "Family"}]
    assert b"# Mine." in content


def test_the_back_tab_shows_the_back_that_a_card_s_column_gives_it(source, tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Kind,Back\nAxe,Tool,\nSaw,Tool,Spare\nAwl,Tool,rare\n")
    content = TABLE + b'[faces.rare]\nbackground = "#123456"\n'
    automatic = faces.outline(source(content), "Game")["faces"]["back"]
    axe, saw, awl = faces.draw(source(content), automatic, [0, 1, 2], 72, "back", "Game")
    assert (axe["is_own"], "Spare" in saw["svg"], "#123456" in awl["svg"]) == (False, True, True)
    drawn = faces.draw(source(content), {"background": "red"}, [0, 1, 2], 72, "back", "Game")
    assert [each["is_own"] for each in drawn] == [False, False, True]
