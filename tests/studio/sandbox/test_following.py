"""The sandbox follows the model: its keys, and its cards' backs."""

from feltwork.studio import model

FACES = """
[faces.trick]
back = "kinds"
[faces.kinds]
elements = [{ kind = "text", text = "{kind}", x = 4, y = 4, width = 55, height = 9 }]
"""


def test_renamed_things_keep_their_cards_and_places(box, park, open_studio):
    box.do("move", "deck/Ollie #1", to=["ann_hand"])
    box.do("set", "fuel", value=3)
    file, studio = park / ".studio" / "sandbox.json", open_studio(park)
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(before := box.data)
    edits = [{"op": "rename", "key": key, "to": f"my_{key}"} for key in ("ann", "deck", "fuel", "park")]
    studio.post("/api/model/edit", label="Rename", edits=edits, seen=studio.seen("table.toml"))
    box.data = file.read_bytes()
    assert box.scene()["notes"] == []
    assert box.cards("my_ann_hand", "name") == ["Ollie"]
    assert box.items()["my_fuel"]["node"]["fields"]["value"] == 3
    studio.undo()
    assert file.read_bytes() == before


def test_an_unseen_card_wears_its_printed_back_and_tells_no_more_than_that(box, park):
    table = park / "table.toml"
    table.write_text(
        table.read_text().replace('sheet = "', 'face = "trick", size = "tarot", sheet = "') + FACES
    )
    (top,) = (item for item in box.items().values() if item["parent"] == "deck")
    assert top["print"] == {"face": "trick", "name": "", "columns": {"Kind": "Event"}, "back": ""}
    svg = model.face_svg(park, table.read_bytes(), "trick", "", top["print"]["columns"], top["size"], "")
    assert "Event" in svg
    assert "0 0 70 120" in svg


def test_the_log_tells_whose_hand_it_is_when_hands_share_a_name(box, park):
    table = park / "table.toml"
    table.write_text(table.read_text().replace('kind = "hand"', 'kind = "hand", name = "Hand"'))
    assert "Ann's hand" in box.do("move", "deck/Ollie #1", to=["ann_hand"])
    assert box.items()["ann_hand"]["name"] == "Hand"
