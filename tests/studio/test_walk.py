"""From an empty folder to a printed game, by clicking. docs/studio.md walks the same way.

`FELTWORK_PICTURES=docs pytest tests/studio/test_walk.py` takes that page's pictures again.
"""

import io
import os
import random
import re
import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageColor, ImageDraw
from playwright.sync_api import expect
from pypdf import PdfReader

import feltwork
from feltwork.studio.playtests.runs import Archive

SHEET = """\
Name,Copies,Kind,Level,Points,Art,Text,Flavour
Goat Track,4,Trail,1,1,images/noon.png,Anyone gets up here.,The goats are not impressed.
Larch Ridge,4,Trail,2,2,images/dawn.png,Roll 2 or more to climb it.,Gold for one week a year.
The Chimney,3,Rock,3,3,images/dusk.png,Roll 3 or more to climb it.,Back to one wall; boots to the other.
Raven Wall,3,Rock,4,5,images/storm.png,Roll 4 or more to climb it.,They nest where you would rest.
Glass Stair,2,Ice,5,8,images/frost.png,Roll 5 or more to climb it.,Every step rings.
Moon Horn,2,Ice,6,20,images/night.png,Only a 6 will do.,Leave at midnight.
"""
NAMES = [line.partition(",")[0] for line in SHEET.splitlines()[1:]]
SKIES = {
    "noon": ("#bfe3f2", "#2f6b45"),
    "dawn": ("#ffdf9e", "#8a4a1c"),
    "dusk": ("#f7b199", "#54284f"),
    "storm": ("#b9c2cc", "#232b38"),
    "frost": ("#dff5f5", "#1f6688"),
    "night": ("#46559c", "#0d1130"),
}
PICTURES = os.environ.get("FELTWORK_PICTURES") and Path(os.environ["FELTWORK_PICTURES"]).resolve()
# Drawing a large window and playing many games take time, which only the pictures are worth.
WINDOW = {"width": 1440, "height": 860} if PICTURES else {"width": 1100, "height": 680}
GAMES = 2000 if PICTURES else 400
PATIENCE = 120_000


def mountains(name):
    """A card's art, as a file to upload: ridges that darken from the sky's colour to the ground's."""
    chance, (sky, ground) = random.Random(name), map(ImageColor.getrgb, SKIES[name])
    image, file = Image.new("RGB", (1090, 480), sky), io.BytesIO()
    pen = ImageDraw.Draw(image)
    left = chance.randrange(100, 900)
    pen.ellipse((left, 48, left + 124, 172), "#fffbea")
    for depth in range(1, 5):
        ridge = [
            (x * 137, 50 + 75 * depth + (-1) ** (x + depth) * chance.randrange(10, 85)) for x in range(9)
        ]
        shade = tuple(far + (near - far) * depth // 4 for far, near in zip(sky, ground, strict=True))
        pen.polygon([*ridge, (1090, 480), (0, 480)], shade)
    image.reduce(2).save(file, "PNG")
    return {"name": f"{name}.png", "mimeType": "image/png", "buffer": file.getvalue()}


class Designer:
    """A person at a new tab of a studio. Whatever the browser complains of goes in `faults`."""

    def __init__(self, studio, context, faults):
        self.studio, self.page = studio, context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: faults.append(error.stack))
        # The browser reports a broken security policy as an error on the console.
        self.page.on(
            "console", lambda line: line.type == "error" and faults.append((line.text, line.location))
        )
        self.page.goto(studio.address)

    def press(self, name, within=None):
        scope = self.page.get_by_label(within, exact=True) if within else self.page
        scope.get_by_role("button", name=name, exact=True).click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).and_(self.page.locator("input")).fill(text)
        self.page.keyboard.press("Enter")

    def enter(self, room):
        self.press(room, "Rooms")

    def see(self, text):
        self.page.get_by_text(text).first.wait_for()

    def select(self, *names):
        for place, name in enumerate(names):
            row = self.page.get_by_role("treeitem", name=name, exact=True)
            row.click(modifiers=["Shift"] if place else [])

    def things(self):
        self.page.get_by_role("button", name="Saved", exact=True).wait_for()
        return tomllib.loads((self.studio.folder / "table.toml").read_text())["things"]

    def photograph(self, name):
        if PICTURES:
            self.page.mouse.move(800, 20)
            self.page.wait_for_timeout(4000)
            shot = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
            shot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(PICTURES / f"studio-{name}.png")


def import_the_cards(designer):
    designer.see("Lay out your game")
    designer.enter("Cards")
    sheet = {"name": "peaks.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    with designer.page.expect_file_chooser() as chooser:
        designer.press("Import a sheet…")
    chooser.value.set_files([sheet, *map(mountains, SKIES)])
    designer.see("18 cards")
    designer.press("Face")
    designer.fill("Background", "#fbf6ea")
    designer.studio.wait_for(lambda: designer.things()["peaks"].get("face"))
    designer.photograph("cards")


def lay_out_the_table(designer):
    designer.enter("Model")
    designer.fill("Name", "High Passes")
    for kind in ("Die", "Player", "Player"):
        designer.press(kind, "Add")
    designer.select("Player 1", "Player 2")
    designer.press("Hand", "Add")
    designer.press("Coin", "Add")
    assert "coin" in designer.things()
    designer.press("Undo")
    assert {key: (thing["kind"], thing.get("in")) for key, thing in designer.things().items()} == {
        "peaks": ("deck", None),
        "die": ("die", None),
        "player_1": ("player", None),
        "player_2": ("player", None),
        "player_1_hand": ("hand", "player_1"),
        "player_2_hand": ("hand", "player_2"),
    }
    designer.select("Peaks")
    designer.press("Fit all")
    designer.photograph("model")


def deal(designer, count):
    designer.press("Deal…", "Actions")
    designer.page.get_by_label("Cards each").fill(str(count))
    designer.press("Deal")
    designer.see(f"Dealt {count} cards each")


def dealt(studio):
    return [item["count"] for item in studio.get("/api/sandbox")["scene"]["items"] if item["kind"] == "hand"]


def try_it_by_hand(designer):
    designer.enter("Sandbox")
    designer.page.locator("[data-id=peaks]").click(force=True)
    designer.press("Shuffle", "Actions")
    deal(designer, 3)
    deal(designer, 2)
    assert dealt(designer.studio) == [5, 5]
    designer.press("Undo")
    designer.press("Saved")
    designer.see("Everything is saved in high_passes")


def find_it_as_it_was(designer):
    designer.enter("Sandbox")
    designer.see("Dealt 3 cards each")
    assert dealt(designer.studio) == [3, 3]
    designer.press("Redo")
    designer.see("Dealt 2 cards each")
    designer.press("Undo")
    # The Sandbox room's own test checks the odds.
    if PICTURES:
        designer.press("Odds of a draw")
        designer.see("drawn from 12 is")
        designer.photograph("sandbox")


def play_by_the_rules(designer):
    designer.enter("Rules")
    designer.press("Write starting rules")
    card = designer.page.locator(".rules-table .card[data-pick=legal]").last
    face = designer.studio.http.get(card.locator("image").get_attribute("href")).text
    assert card.get_attribute("data-face") in face
    assert "#fbf6ea" in face
    card.click()
    # A bot answers.
    designer.see(re.compile("Move [2-9] of"))
    designer.photograph("rules")


def playtest(designer):
    designer.enter("Playtest")
    designer.page.get_by_label("Number of games").fill(str(GAMES))
    designer.page.get_by_label("Seed").fill("1")
    designer.press("Start playtest")
    expect(designer.page.get_by_role("heading", level=1)).to_have_text(
        re.compile("Finished|Failed"), timeout=PATIENCE
    )
    designer.photograph("playtest")
    (run,) = Archive(designer.studio.bench.folder).runs.values()
    assert (run.status, run.games, run.executor) == ("done", GAMES, "native")
    expect(designer.page.get_by_label("Cards", exact=True)).to_contain_text("Moon Horn")


def print_it(designer):
    designer.enter("Print")
    designer.press("A4")
    designer.see("6 pages, with 18 cards")
    designer.see("ordinary dice: 1d6")
    expect(designer.page.get_by_label("Problems")).to_have_count(0)
    with designer.page.expect_download() as download:
        designer.press("Download the PDF")
    return PdfReader(download.value.path())


def test_a_card_game_is_built_from_an_empty_folder_by_clicking(open_studio, browser, tmp_path):
    folder = tmp_path / "Documents/prototypes/high_passes"
    folder.mkdir(parents=True)
    faults, first = [], open_studio(folder)
    assert list(folder.iterdir()) == []
    with browser.new_context(viewport=WINDOW, reduced_motion="reduce") as context:
        designer = Designer(first, context, faults)
        import_the_cards(designer)
        lay_out_the_table(designer)
        try_it_by_hand(designer)
        designer.page.close()
        first.close()

        designer = Designer(open_studio(folder), context, faults)
        find_it_as_it_was(designer)
        play_by_the_rules(designer)
        playtest(designer)
        pdf = print_it(designer)
    assert faults == []

    kept = {path.name for path in folder.iterdir()} - {"__pycache__"}
    assert kept == {".studio", "images", "peaks.csv", "rules.py", "table.toml"}
    assert (folder / "peaks.csv").read_bytes() == SHEET.encode()
    assert set(feltwork.start(folder).legal_moves(0)) <= set(NAMES)

    assert len(pdf.pages) == 6
    assert pdf.pages[0].mediabox[2:] in (pytest.approx(size, abs=1) for size in ([595, 842], [842, 595]))
    fronts = "\n".join(page.extract_text() for page in pdf.pages[::2])
    assert [fronts.count(name) for name in NAMES] == [4, 4, 3, 3, 2, 2]
    assert "High Passes" in pdf.pages[1].extract_text()
    assert pdf.pages[0].images
