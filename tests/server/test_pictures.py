"""Cards look at the table as they are printed, and their pictures tell nothing."""

import pytest

import feltwork
from feltwork.formats.tables import blank, starting_rules
from feltwork.server.dealers.pictures import drawn, pictured_view_and_look, pictures_of
from feltwork.server.refusals import Refusal

TABLE = """
[things.deck]
kind = "deck"
sheet = "cards.csv"
face = "front"
[faces.front]
size = "tarot"
back = "back"
elements = [{ kind = "text", text = "{Name} for {Points}", x = 4, y = 4, width = 55, height = 9 }]
[faces.back]
elements = [{ kind = "text", text = "Hush", x = 4, y = 4, width = 55, height = 9 }]
"""


def write(folder, table=TABLE):
    (folder / "cards.csv").write_text("Name,Copies,Points\nAxe,4,1\nBow,4,2\nCap,4,3\n")
    (folder / "table.toml").write_text(blank("Arms") + table)
    (folder / "rules.py").write_text(starting_rules(folder))
    return folder


def hands(view):
    return [player["fields"]["hand"]["cards"] for player in view["players"]]


def test_seen_cards_name_their_fronts_and_all_the_others_one_back(tmp_path):
    position = feltwork.start(write(tmp_path), seed=1).position
    own, other = hands(pictured_view_and_look(position, 0)[0])
    for card in own:
        svg = drawn(position._configuration, card["picture"]).decode()
        assert f"{card['name']} for {card['fields']['points']}" in svg
        assert 'viewBox="0 0 70 120"' in svg
    (back,) = {card["picture"] for card in other}
    assert b"Hush" in drawn(position._configuration, back)
    with pytest.raises(Refusal):
        drawn(position._configuration, ".faces/other.svg")


@pytest.mark.parametrize(
    "table",
    [TABLE.replace("Hush", "{Name}"), f'{TABLE}[things.joker]\nkind = "card"\n'],
    ids=["a back that names its card", "a card that would stand out by lacking it"],
)
def test_a_back_that_would_tell_cards_apart_is_not_shown(tmp_path, table):
    own, other = hands(pictured_view_and_look(feltwork.start(write(tmp_path, table)).position, 0)[0])
    assert all("picture" in card for card in own)
    assert other == [{"kind": "back"}] * 3


def test_a_card_that_play_has_changed_is_not_shown_with_its_old_numbers(tmp_path):
    configuration = feltwork.start(write(tmp_path)).position._configuration
    card, pictures = configuration.clone(configuration.template).cards[0], pictures_of(configuration)
    assert pictures.name_of(card, True)
    vars(card)["points"] = 9
    assert not pictures.name_of(card, True)


def test_a_damaged_face_does_not_stop_the_game(tmp_path):
    position = feltwork.start(write(tmp_path, TABLE.replace('"text"', '"txet"'))).position
    assert "picture" not in hands(pictured_view_and_look(position, 0)[0])[0][0]
