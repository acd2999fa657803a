"""One sheet read into several card classes."""

import warnings

import pytest

from feltwork.formats.sheets import SheetError, read_cards
from feltwork.model import Card


class Ware(Card):
    cost: int


class Attack(Ware):
    damage: int


class Gold(Ware):
    coins: int = 1


KINDS = {"attack": Attack, "gold": Gold}
HEADER = "Name,Kind,Qty,Cost,Damage,Coins\n"


def problems(path, *arguments, **keywords):
    with pytest.raises(SheetError) as caught:
        read_cards(path, *arguments, **keywords)
    return str(caught.value).splitlines()


def test_each_row_is_read_by_its_own_class_in_the_order_of_the_sheet(write):
    path = write.text(HEADER + "Copper, GOLD ,2,0,,\nAxe,Attack,1,3,2,n/a\nIdea,?,0,,,\nBar,gold,1,5,,3\n")
    cards = read_cards(path, KINDS, by="kind")
    assert [(type(card), card.cost) for card in cards] == [(Gold, 0), (Gold, 0), (Attack, 3), (Gold, 5)]
    assert (cards[0].coins, cards[2].damage, cards[3].coins) == (1, 2, 3)
    assert cards[2].extras == {"Kind": "Attack", "Coins": "n/a"}


def test_unknown_kinds_and_bad_values_are_reported_together(write):
    unknown, blank, missing = problems(
        write.text(HEADER + "A,atack,1,1,1,\nB,,1,1,,\nC,attack,1,1,,\n"), KINDS
    )
    assert "row 2, column 'Kind': 'atack' is not one of 'attack', 'gold'. Did you mean 'attack'?" in unknown
    assert "row 3, column 'Kind': is blank" in blank
    assert "row 4, column 'Damage': is blank" in missing


@pytest.mark.parametrize("heading", ["Kind", "TYPE", "Class", "Card type"])
def test_a_usual_heading_needs_no_naming_and_a_class_without_rows_no_columns(write, heading):
    [card] = read_cards(write.text(f"Name,{heading},Cost\nBar,gold,5\n"), KINDS)
    assert type(card) is Gold


def test_the_kind_may_also_be_a_field(write):
    class Labelled(Card):
        type: str

    [card] = read_cards(write.text("Name,Type\nBar,Gold\n"), {" gold": Labelled})
    assert card.type == "Gold"


def test_another_classes_column_is_not_taken_for_a_misspelling(write):
    class Tip(Ware):
        coin: int = 0

    with warnings.catch_warnings(action="error"):
        [card] = read_cards(write.text(HEADER + "A,tip,1,1,,\n"), {"tip": Tip, **KINDS})
    assert card.coin == 0


@pytest.mark.parametrize(
    ("headings", "classes", "by", "expected"),
    [
        ("Sort,Art", KINDS, None, "Name the one that gives a card's kind with by="),
        ("Kind,Type", KINDS, None, "any of 'Kind', 'Type' could"),
        ("Sort,Art", KINDS, "Srot", "Did you mean 'Sort'?"),
        ("Kind,Art", KINDS, 1, "by= takes a column's heading"),
        ("Kind,Art", Gold, "Kind", "one was given"),
        ("Kind,Art", [Attack, Gold], None, "For several classes, write"),
        ("Kind,Art", {}, None, "empty dict"),
        ("Kind,Art", {"gold": int}, None, "a subclass of Card for each kind"),
    ],
)
def test_a_call_that_cannot_work_says_what_to_write(write, headings, classes, by, expected):
    [problem] = problems(write.text(f"Name,Cost,{headings}\nBar,5,gold,gold\n"), classes, by=by)
    assert expected in problem
