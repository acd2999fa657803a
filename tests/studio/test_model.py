"""The Model room: its routes, its items, and laying out a table by hand."""

import enum
import tomllib

import pytest

import feltwork
from feltwork.studio import model
from feltwork.studio.items import Sight
from feltwork.studio.opening import opening

TABLE = """format = "feltwork table"
version = 1
[things.deck]  # ours
kind = "deck"
sheet = "cards.csv"
face = "plain"
[faces.plain]
elements = [{ kind = "text", text = "{Name}", x = 4, y = 4, width = 55, height = 9 }]
"""


def test_the_first_edit_makes_the_file_and_a_stale_or_wrong_one_changes_nothing(open_studio):
    studio = open_studio()
    file, die = studio.folder / "table.toml", [{"op": "add", "kind": "die"}]
    reply = studio.post("/api/model/edit", label="Add a die", edits=die, seen={})
    assert reply["table"]["things"] == {"die": {"kind": "die"}}
    assert reply["table"] == studio.get("/api/model")
    before, seen = file.read_bytes(), studio.seen("table.toml")
    assert studio.refused("/api/model/edit", label="", edits=die, seen={})[0] == "stale"
    wrong = [{"op": "set", "path": ["things", "die", "sides"], "value": 0}]
    assert "sides" in studio.refused("/api/model/edit", label="", edits=wrong, seen=seen)[1]
    assert file.read_bytes() == before
    studio.undo()
    assert not file.exists()


def test_rules_that_hang_do_not_keep_the_table_from_being_edited(open_studio):
    studio = open_studio()
    (studio.folder / "rules.py").write_text("from feltwork import Game\nwhile True: pass\n")
    coin = [{"op": "add", "kind": "coin"}]
    assert studio.refused("/api/model/edit", label="", edits=coin, seen={})[0] == "conflict"
    (studio.folder / "table.toml").write_text(TABLE)
    studio.post("/api/model/edit", label="Add", edits=coin, seen=studio.seen("table.toml"))
    assert list(studio.get("/api/model")["things"]) == ["deck", "coin"]
    assert "# ours" in (studio.folder / "table.toml").read_text()


def test_a_wrong_pattern_is_told_without_naming_a_file():
    assert len(model.board_node({"pattern": "hexagonal:2"})["cells"]) == 7
    with pytest.raises(feltwork.errors.FeltworkError, match="hexagnal") as caught:
        model.board_node({"pattern": "hexagnal:2"})
    assert "table.toml" not in str(caught.value)


def test_a_game_with_no_table_file_shows_every_face_in_places_of_its_own():
    items = opening("kuhn-poker")["items"]
    assert [item["node"]["kind"] for item in items if item["kind"] == "card"] == ["card"] * 3
    places = [item["at"] for item in items if not item["parent"]]
    assert len(set(places)) == len(places) > 2


def test_zones_in_a_dict_are_called_by_their_keys():
    class Good(enum.StrEnum):
        REED = "reed"

    class Bank(feltwork.Game):
        def setup(self):
            self.order = feltwork.TurnOrder([feltwork.Player()])
            self.bank = {Good.REED: feltwork.Pile(), "St. Ives": feltwork.Pile()}

        def turn(self):
            self.choose(self.order.current, [1, 2])

    zones = feltwork.start(Bank).position._halt.table.game.bank.values()
    assert list(map(str, zones)) == ["bank['reed']", "bank['St. Ives']"]
    assert [item["name"] for item in opening(Bank)["items"] if item["kind"] == "pile"] == ["reed", "St. Ives"]


def test_an_item_shows_a_seat_only_the_faces_that_it_has_seen():
    table = feltwork.start("kuhn-poker", seed=1).position._halt.table
    for seat, faces in (("all", 3), (0, 1), (None, 0)):
        kinds = [Sight(table, seat).item(card, "card")["node"]["kind"] for card in table.cards]
        assert kinds.count("card") == faces


def test_a_table_is_laid_out_by_hand_and_outlives_damage_to_its_file(open_studio, browser):
    studio, faults = open_studio(), []
    file = studio.folder / "table.toml"
    page = browser.new_page(viewport={"width": 1400, "height": 850})
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.goto(studio.address)
    palette, inspector = page.get_by_role("toolbar", name="Add"), page.get_by_label("Inspector")

    def saved(condition):
        studio.wait_for(lambda: faults or (file.exists() and condition(things())))
        assert not faults

    def things():
        return tomllib.loads(file.read_text()).get("things", {})

    def fill(label, text):
        inspector.get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Enter")

    page.get_by_text("Lay out your game").wait_for()
    palette.get_by_role("button", name="Die").click()
    fill("Sides", "0")
    inspector.get_by_role("alert").wait_for()
    assert inspector.get_by_label("Sides").input_value() == "0"
    fill("Sides", "hit, miss, 3")
    fill("Add a tag", "red")
    fill("Add a property", "cost: 2")
    fill("Name", "Attack")
    saved(lambda things: "attack" in things)
    wanted = {"sides": ["hit", "miss", 3], "tags": ["red"], "properties": {"cost": 2}}
    assert things()["attack"].items() >= wanted.items()

    palette.get_by_role("button", name="Player").click()
    player = page.locator("[data-id=player_1]")
    page.locator("[data-id=attack]").drag_to(player)
    saved(lambda things: things["attack"].get("in") == "player_1")
    page.keyboard.press("Control+d")
    page.keyboard.press("Control+g")
    saved(lambda things: things.get("attack_2", {}).get("in") == "group")
    page.keyboard.press("Delete")
    saved(lambda things: list(things) == ["attack", "player_1"])
    page.keyboard.press("Control+z")
    page.get_by_role("treeitem", name="Group").drag_to(page.get_by_role("tree"))
    saved(lambda things: "in" not in things["group"])

    palette.get_by_role("button", name="Player").click()
    page.get_by_role("treeitem", name="Player 1").click(modifiers=["Control"])
    palette.get_by_role("button", name="Token").click()
    fill("Name", "Pawn")
    saved(lambda things: {"player_1_pawn", "player_2_pawn"} <= things.keys())
    assert [things()[f"player_{number}_pawn"]["colour"] for number in (1, 2)] == ["red", "blue"]

    palette.get_by_role("button", name="Board").click()
    inspector.get_by_role("button", name="Change the shape").click()
    page.get_by_role("button", name="Draw your own").click()
    for x in (150, 250):
        page.locator(".model-points").click(position={"x": x, "y": 100})
    page.get_by_label("Name of the point").fill("Port")
    page.get_by_role("button", name="Use this shape").click()
    saved(lambda things: things.get("board", {}).get("labels") == ["", "Port"])
    assert things()["board"]["links"] == [[0, 1]]

    file.write_text(TABLE.replace('"deck"', '"dekc"'))
    page.get_by_role("alert").get_by_text("line 4").wait_for()
    assert player.count() == 1
    assert palette.get_by_role("button", name="Die").is_disabled()
    (studio.folder / "cards.csv").write_text("Name,Count\nOllie,3\n")
    file.write_text(TABLE)
    assert "Ollie" in studio.http.get(page.locator("img.canvas-sheet").get_attribute("src")).text
    assert page.locator("[data-id=deck] b").inner_text() == "3"
    assert not faults
    page.close()
