"""What `feltwork print` writes, as an outside reader finds it."""

import io
import json
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from feltwork.cli import main
from feltwork.engine.configuration import Configuration
from feltwork.formats.tables import prototype
from feltwork.printing import kit_of, print_and_play
from feltwork.printing.pictures import Pictures

REFERENCE = Path(__file__).parents[3] / "shared" / "reference" / "cards"
HOSTILE = r"<b>) Tj \ {Name}"
TABLE = """format = "feltwork table"
version = 1
name = "Harbour"

[things]
deck = { kind = "deck", sheet = "ships.csv", face = "ship" }
joker = { kind = "card", size = "mini", properties = { Text = "Wild" } }
wind = { kind = "die", sides = ["calm", "gale", "fog"] }
luck = { kind = "die" }
toss = { kind = "coin" }
fuel = { kind = "counter", maximum = 12 }
flag = { kind = "token", count = 3, shape = "hexagon", colour = "red" }
sea = { kind = "board", pattern = "cube:3 + hexagonal:3", size = [500, 200] }

[faces.ship]
back = "wave"
elements = [{ kind = "text", text = "{Name}: {Text}", x = 4, y = 4, width = 55, height = 12 }]

[faces.wave]
background = "blue"
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.toml").write_text(TABLE)
    (tmp_path / "ships.csv").write_text(f"Name,Copies,Text\nTern,3,{HOSTILE}\nHulk,2,{'long ' * 90}\n")
    return tmp_path


def placed(page):
    """For each design that a page shows: its corners in millimetres, from its own top left."""
    found = []

    def visit(operator, operands, matrix, _):
        if operator == b"Do":
            left, top, right, bottom = page["/Resources"]["/XObject"][operands[0]]["/BBox"]
            a, b, c, d, e, f = (part * 25.4 / 72 for part in matrix)
            corners = ((0, 0), (right + left, 0), (0, bottom + top))
            found.append([(a * x + c * y + e, b * x + d * y + f) for x, y in corners])

    page.extract_text(visitor_operand_before=visit)
    return found


@pytest.mark.parametrize(
    ("paper", "width", "bleed"), [("a4", 210, 0), ("a4", 210, 3), ("letter", 215.9, 1.5)]
)
def test_cards_are_their_real_size_and_backs_lie_behind_them(folder, paper, width, bleed):
    pages = PdfReader(io.BytesIO(print_and_play(kit_of("ships.csv"), paper=paper, bleed=bleed).pdf)).pages
    assert pages[0].mediabox.width == pytest.approx(width / 25.4 * 72, abs=0.01)
    fronts, backs = placed(pages[0]), placed(pages[1])
    assert len(fronts) == 5
    for (corner, right, foot), back in zip(fronts, backs, strict=True):
        sides = [abs(complex(*corner) - complex(*other)) for other in (right, foot)]
        assert sides == pytest.approx([63.5, 88.9], abs=0.01)
        # Through the paper, the front's top left is the back's top right.
        assert (width - corner[0], corner[1]) == pytest.approx(back[1], abs=0.01)


def test_a_table_file_prints_everything_and_names_the_row_that_overflows(folder, capsys):
    assert main(["print", ".", "--json"]) == 0
    out, err = capsys.readouterr()
    report = json.loads(out)
    assert [report[key] for key in ("cards", "pieces", "boards")] == [6, 7, 1]
    assert report["dice"] == [{"sides": 6, "count": 1}]
    assert [(each["card"], each["row"], each["element"]) for each in report["problems"]] == [("Hulk", 3, 0)]
    assert "ships.csv, row 3" in err
    text = " ".join(page.extract_text() for page in PdfReader("harbour.pdf").pages)
    assert [
        word for word in (HOSTILE, "Wild", "gale", "heads", "flag", "column 3 of 3") if word not in text
    ] == []


def test_a_damaged_face_is_named_by_its_line(folder, capsys):
    (folder / "table.toml").write_text(TABLE.replace('"blue"', '"bleu"'))
    assert main(["print", "."]) == 1
    assert "table.toml, line 20, face 'wave', 'background'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "file"), [([], "ships.pdf"), (["--tabletop", "tts"], "tts/README.txt")]
)
def test_only_its_own_untouched_output_is_replaced(folder, arguments, file):
    (folder / "ships.csv").write_text("Name,Text\nTern,Swift\n")
    command = ["print", "ships.csv", *arguments]
    assert [main(command), main(command)] == [0, 0]
    changed = Path(file).read_bytes() + b"my notes"
    Path(file).write_bytes(changed)
    assert (main(command), Path(file).read_bytes()) == (1, changed)
    assert main([*command, "--force"]) == 0


def test_deck_images_keep_the_last_slot_for_the_hidden_card(folder, capsys):
    (folder / "table.toml").write_text(TABLE.replace('back = "wave"', 'back = "wave"\nsize = [10, 14]'))
    (folder / "ships.csv").write_text("Name,Copies,Text\nTern,71,Swift\n")
    assert main(["print", ".", "--tabletop", "tts", "--json"]) == 0
    sheets = [sheet for sheet in json.loads(capsys.readouterr().out)["sheets"] if sheet["deck"] == "deck"]
    assert [(each["width"], each["height"], each["number"]) for each in sheets] == [(10, 7, 69), (2, 2, 2)]
    image = Image.open(folder / "tts" / sheets[0]["face"])
    assert image.getpixel((image.width - 9, image.height - 9)) == (0x28, 0x62, 0xBD)
    saved = json.loads((folder / "tts" / "saved-object.json").read_text())["ObjectStates"]
    assert [len(set(each["DeckIDs"])) for each in saved if "DeckIDs" in each] == [71]


def test_copies_share_one_drawing(folder):
    (folder / "ships.csv").write_text("Name,Copies\nTern,1000\n")
    printout = print_and_play(kit_of("ships.csv"), bleed=0, backs=False)
    assert (printout.pages, printout.pdf.count(b"/Subtype /Form")) == (112, 1)


@pytest.mark.parametrize(
    ("game", "counts"),
    [("hearts", (52, 0, 0)), ("chess", (0, 32, 1)), ("blokus", (0, 84, 1)), ("pig", (0, 1, 0))],
)
def test_built_in_games_print(game, counts):
    printout = print_and_play(kit_of(game))
    assert ((printout.cards, printout.pieces, printout.boards), printout.problems) == (counts, [])


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference sheets are absent")
def test_the_reference_sheets_print():
    for expected in map(json.loads, (REFERENCE / "expected.jsonl").read_text().splitlines()):
        printout = print_and_play(kit_of(REFERENCE / expected["file"]), backs=False)
        pages = PdfReader(io.BytesIO(printout.pdf)).pages
        shown = sum(page.get_contents().get_data().count(b" Do") for page in pages)
        assert shown == expected["total_copies"]
        assert {problem.kind for problem in printout.problems} <= {"image"}


def test_a_card_keeps_its_face_wherever_a_scenario_puts_it(folder):
    (folder / "table.toml").write_text(TABLE.replace("[things]", '[things]\npile = { kind = "pile" }'))
    (folder / "moved.toml").write_text('version = 1\ngame = "Harbour"\nsaved = {}\nstate.pile = ["Tern"]\n')
    moved = Configuration(prototype(folder), None, "moved.toml")
    assert Pictures(moved).name_of(moved.template.game.pile.top, True)


def test_a_map_gets_the_tiles_that_begin_lays_and_a_look_that_needs_them_is_heeded():
    kit = kit_of(Path(__file__).parents[2] / "examples" / "fenland")
    assert "{good}" not in repr(kit._designs[0].front.face)
    assert "{colour}" in repr(kit._designs[0].front.face)
    assert "Colour: " not in repr(kit._designs[0].front.face)
    assert sum(piece.copies for piece in kit._pieces if piece.drawing.title.startswith("barley")) == 4
