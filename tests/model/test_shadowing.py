"""Authors' fields with the names of the model's methods and properties."""

import pytest

from feltwork import Card, Entity, FeltworkError, Player, read_cards


class Grove(Card):
    copy: int
    holder: str
    tree: str = "oak"


def test_a_sheet_may_have_such_columns(tmp_path):
    (tmp_path / "groves.csv").write_text("Name,Quantity,Holder,Tree,Copy\nOld,1,Ann,ash,7\n")
    (grove,) = read_cards(tmp_path / "groves.csv", Grove)
    assert (grove.copy, grove.holder, grove.tree) == (7, "Ann", "ash")


def test_such_a_column_is_still_required(tmp_path):
    (tmp_path / "groves.csv").write_text("Name,Tree\nOld,ash\n")
    with pytest.raises(FeltworkError, match="no column 'holder'"):
        read_cards(tmp_path / "groves.csv", Grove)


def test_the_model_does_not_rely_on_those_names():
    grove, box = Grove(copy=1, holder="Ann"), Entity()
    box.attach(grove)
    assert box.copy().is_like(box)
    assert grove.holder == "Ann"


def test_an_assignment_takes_the_place_of_a_property():
    landlord = Player()
    landlord.properties = ["Old Kent Road"]
    assert (landlord.properties, Player().properties) == (["Old Kent Road"], {})
