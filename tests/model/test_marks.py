"""Tags and loose properties."""

import pytest

from feltwork import Card, Entity, read_cards


class Listed(Card):
    tags: list[str]


class Worded(Card):
    tags: str


def test_tags_come_from_any_iterable_and_a_string_is_one():
    assert Entity().tags == ()
    assert Entity(tags="red").tags == ("red",)
    assert Entity(tags=iter(["b", "a", "b"])).tags == ("b", "a")
    assert Entity(tags={"b", "a"}).tags == ("a", "b")


def test_tags_are_added_once_and_removed_if_there():
    thing = Entity(tags="red")
    for tag in ("big", "red"):
        thing.add_tag(tag)
    thing.remove_tag("small")
    thing.remove_tag("red")
    assert (thing.tags, thing.has_tag("big"), thing.has_tag("red")) == (("big",), True, False)


def test_a_tag_is_a_string():
    with pytest.raises(TypeError, match="a tag is a string, not 3"):
        Entity(tags=[3])


def test_a_class_may_tag_all_its_instances():
    class Goblin(Entity):
        tags = "monster"

    assert Goblin().has_tag("monster")
    assert Goblin()._marks == Entity(tags="monster")._marks


def test_a_class_may_declare_its_own_tags(tmp_path):
    (tmp_path / "cards.csv").write_text('Name,Tags\nImp,"red, small"\n')
    (imp,) = read_cards(tmp_path / "cards.csv", Listed)
    imp.add_tag("quick")
    assert (imp.tags, imp.has_tag("red")) == (["red", "small", "quick"], True)
    assert (Worded(tags="redder").has_tag("red"), Worded(tags="red").has_tag("red")) == (False, True)


def test_a_sheets_tags_column_tags_any_card(tmp_path):
    (tmp_path / "cards.csv").write_text('Name,Tags\nImp,"red, small"\nRock,\n')
    assert [card.tags for card in read_cards(tmp_path / "cards.csv")] == [("red", "small"), ()]


def test_a_property_holds_any_value():
    thing, route = Entity(), [1, "two"]
    thing.set_property("route", route)
    thing.set_property("size", 1)
    thing.set_property("size", "large")
    assert thing.get_property("route") is route
    assert thing.properties == {"route": route, "size": "large"}
    thing.remove_property("size")
    assert (thing.has_property("size"), thing.get_property("size", 0)) == (False, 0)
    with pytest.raises(TypeError):
        thing.properties["size"] = 2


def test_marks_follow_tags_and_properties_in_any_order():
    one, other = Entity(tags=["a", "b"]), Entity(tags=["b", "a"])
    for thing, names in ((one, "xy"), (other, "yx")):
        for name in names:
            thing.set_property(name, name * 2)
    assert one._marks == other._marks != 0
    other.set_property("x", "changed")
    assert one._marks != other._marks
    for tag, name in ("ax", "by"):
        one.remove_tag(tag)
        one.remove_property(name)
    assert one._marks == 0
