"""Pushing things around, and what is kept when the model changes underneath."""

import json
from pathlib import Path

import pytest

from feltwork.studio.sandbox.arrangement import MOST_ENTRIES, SandboxError, read_arrangement

HANDS = ["ann_hand", "bob_hand"]


def faces(box, viewer, zone):
    return [item["node"]["kind"] for item in box.items(viewer).values() if item["parent"] == zone]


def test_cards_are_shuffled_cut_dealt_and_gathered(box):
    first = box.cards("deck")
    box.do("shuffle", "deck")
    order = box.cards("deck")
    assert order != first
    assert sorted(order) == sorted(first)
    box.do("cut", "deck", count=3)
    order = order[3:] + order[:3]
    assert box.cards("deck") == order
    assert (
        box.do("deal", "deck", to=HANDS, count=2)
        == "Dealt 2 cards each from deck to Ann's hand and Bob's hand"
    )
    assert box.cards("bob_hand") == [order[3], order[1]]
    box.do("deal", "deck", count=2)
    assert box.do("gather") == "Gathered 6 cards"
    assert sorted(box.cards("deck")) == sorted(first)
    assert faces(box, "*players", "deck") == ["back"]


def test_each_viewer_sees_only_their_own(box):
    assert box.do("deal", "deck", to=["ann_hand"]) == "Drew a card from deck to Ann's hand"
    seen = {
        viewer: faces(box, viewer, "ann_hand") + faces(box, viewer, "deck")
        for viewer in ("ann", "bob", "*all")
    }
    assert seen == {"ann": ["card", "back"], "bob": ["back", "back"], "*all": ["card", "card"]}
    box.do("flip", *box.cards("ann_hand"))
    assert faces(box, "*spectator", "ann_hand") == ["card"]


def test_a_card_goes_onto_the_table_and_back(box):
    card = box.cards("deck")[0]
    assert box.do("move", card, offsets={card: (40, -90)}) == "Moved a card to the table"
    assert (box.items()[card]["at"], box.items()[card]["node"]["kind"]) == ((40, -90), "back")
    assert (box.do("flip", card), box.do("tap", card)) == ("Flipped Rain", "Tapped Rain")
    box.do("move", "gold", to=[card], offsets={"gold": (5, 5)})
    assert box.items()[card]["node"]["tapped"]
    assert box.items()["gold"]["at"] == (45, -85)
    box.do("move", card, to=["deck"], end="bottom")
    assert box.cards("deck")[-1] == card
    assert not {card, "gold"} & box.items().keys()


def test_tokens_stand_on_points_and_on_one_another(box):
    assert box.items()["gold #3"]["count"] == 3
    assert box.do("move", "pawn", to=["park"], point="c2") == "Moved pawn to c2 of park"
    assert box.do("move", "gold", to=["park"], point="c2").endswith("to c2 of park")
    assert (box.items()["pawn"]["point"], box.items()["gold"]["parent"]) == ("c2", "pawn")
    box.do("put", "park", point="c2", value="X")
    assert box.items()["park"]["node"]["rows"][1] == [None, None, "X"]
    assert "point" not in box.items()["pawn"]


def test_counters_stop_at_their_limits_and_chance_follows_the_seed(box):
    assert box.do("add", "fuel", "bob:score", count=5) == "Set fuel to 3 and Bob's score to 5"
    box.do("turn", "bob")
    assert box.items()["bob"]["note"] == "score 5, to play"
    rolls = [box.do("roll", "die", "fate", "coin", seed=seed) for seed in (1, 2, 3, 1)]
    assert rolls[0] == rolls[3]
    assert len(set(rolls)) > 1


@pytest.mark.parametrize(
    ("what", "ids", "more", "message"),
    [
        ("deal", ["deck"], {"to": HANDS, "count": 11}, "takes 22 from deck, which has 20"),
        ("cut", ["discards"], {}, "too few cards"),
        ("set", ["fuel"], {"value": 4}, "maximum is 3"),
        ("set", ["fate"], {"value": "crit"}, "no side 'crit'"),
        ("move", ["park"], {"to": ["pawn"]}, "cannot lie on itself"),
        ("put", ["park"], {"point": "z9"}, "no point 'z9'"),
        ("roll", ["deck"], {}, "Pick a die"),
        ("flip", ["nothing"], {}, "no longer on the table"),
    ],
)
def test_what_cannot_be_done_is_told_why(box, what, ids, more, message):
    with pytest.raises(SandboxError, match=message):
        box.do(what, *ids, **more)


def test_the_file_does_not_grow_with_the_actions(box):
    box.do("roll", "die")
    arrangement = read_arrangement(box.data)
    for _ in range(1000):
        arrangement.log = arrangement.logged("Rolled")
    box.data = arrangement.as_bytes()
    box.do("roll", "die")
    log = json.loads(box.data)["log"]
    assert (len(log), log[-1]["number"]) == (MOST_ENTRIES, 1002)


def test_a_changed_model_keeps_what_still_fits_and_tells_the_rest(box, park):
    box.do("move", "deck/Ollie #1", "deck/Wax #1", to=["ann_hand"])
    box.do("move", "deck/Rain #1", to=["discards"])
    box.do("set", "fuel", value=3)
    sheet, table = park / "cards.csv", park / "table.toml"
    sheet.write_text(sheet.read_text().replace("Wax,5", "Tape,1"))
    table.write_text(table.read_text().replace("maximum = 3", "maximum = 2").replace("discards", "bin"))
    assert box.cards("ann_hand", "name") == ["Ollie"]
    assert len(box.cards("deck")) == 15
    gone, unfit = box.scene()["notes"]
    assert "Wax \N{MULTIPLICATION SIGN}5" in gone
    assert unfit.endswith("no longer fits: fuel.")
    table.write_text("[things")
    assert "table.toml" in box.scene()["problem"]


@pytest.mark.parametrize(
    ("data", "message"),
    [(b'{"start"', "is damaged"), (b'{"version": 2}', "in version 2"), (b"{}", "damaged, at start")],
)
def test_a_damaged_file_gets_a_message_and_starting_over_mends_it(box, data, message):
    box.data = data
    assert message in box.scene()["problem"]
    box.start("table")
    assert box.items()["deck"]["count"] == 20


def test_a_map_is_drawn_in_tiles_of_its_own_outline(sandbox_of):
    items = sandbox_of(Path(__file__).parents[3] / "examples" / "fenland").items().values()
    look = next(item for item in items if item["name"] == "Land")["look"]["board"]
    assert (look["style"], len(look["outline"])) == ("tiles", 6)
