"""Sheets read into card classes."""

import enum
import runpy
import subprocess
import sys
from typing import Literal

import pytest

from feltwork.formats.sheets import SheetError, read_cards
from feltwork.model import Card, Die, Player


class Stance(enum.Enum):
    REGULAR = 1
    GOOFY_FOOT = 2


class Trick(Card):
    difficulty: int
    victory_points: int = 0


def column(write, annotation, *texts):
    kind = type("Sample", (Card,), {"__annotations__": {"value": annotation}})
    path = write.text("Name,Value\n" + "".join(f'A,"{text}"\n' for text in texts))
    return [card.value for card in read_cards(path, kind)]


def test_each_copy_is_its_own_card_in_the_order_of_the_sheet(write):
    path = write.text(
        "Trick,Qty,DIFFICULTY,Victory Points,Art\nOllie,2,1,,1.10\nIdea,0,?,,\nHeelflip,1,3.0,4,\n"
    )
    cards = read_cards(path, Trick)
    assert [(card.name, card.difficulty, card.victory_points) for card in cards] == [
        ("Ollie", 1, 0),
        ("Ollie", 1, 0),
        ("Heelflip", 3, 4),
    ]
    assert cards[0] is not cards[1]
    assert cards[0].extras is cards[1].extras
    assert cards[0].extras == {"Art": "1.10"}


def test_copies_do_not_share_a_list_and_a_blank_takes_its_default(write):
    class Tagged(Card):
        tags: list[str] = ["plain"]  # noqa: RUF012

    first, second, third = read_cards(write.text("Name,Qty,Tags\nA,2,air|flip\nB,1,\n"), Tagged)
    first.tags.append("landed")
    assert (second.tags, third.tags) == (["air", "flip"], ["plain"])


@pytest.mark.parametrize(
    ("annotation", "texts", "expected"),
    [
        (int, ["3.0", "+2", "\u22121", "1 200", "$4", "1.2e3", "\uff17"], [3, 2, -1, 1200, 4, 1200, 7]),
        (int, ["1,200", "1,000,000"], [1200, 1_000_000]),
        (float, ["1.234", "0.5", "25%"], [1.234, 0.5, 0.25]),
        (float, ["1.234", "0,5", "1.234,5"], [1234.0, 0.5, 1234.5]),
        (bool, ["Yes", "FALSE", "x", "0.0"], [True, False, True, False]),
        (str, ["007", "1.10", "[bold]"], ["007", "1.10", "[bold]"]),
        (Stance, ["regular", "Goofy foot", "2.0"], [Stance.REGULAR, Stance.GOOFY_FOOT, Stance.GOOFY_FOOT]),
        (Literal["air", "AIR", "grind", -1, 1], ["AIR", "Grind", "-1.0"], ["AIR", "grind", -1]),
        (int | None, ["", "n/a", "2"], [None, None, 2]),
        (tuple[int, ...], ["1,2, 3", "4", ""], [(1, 2, 3), (4,), ()]),
        (tuple[str, int], ["wood, 2"], [("wood", 2)]),
        (list[float], ["1,5; 2", "1.5, 2", "1,5;"], [[1.5, 2.0], [1.5, 2.0], [1.5]]),
        (list[Stance] | None, ["regular\ngoofy-foot", ""], [list(Stance), None]),
    ],
)
def test_values_take_their_declared_type(write, annotation, texts, expected):
    assert repr(column(write, annotation, *texts)) == repr(expected)


@pytest.mark.parametrize(
    ("annotation", "text", "message"),
    [
        (int, "", "is blank"),
        (int, "2.5", "not a whole number"),
        (int, "2²", "not a number"),
        (int, "1e30", "64 bits"),
        (int, "1,234", r"Write 1\.2340 or 1234"),
        (float, "1.200", r"Write 1\.2 or 1200"),
        (float, "NaN", "not a number"),
        (float, "1e999", "too large"),
        (str, "2-Jan", "is a date"),
        (str, "#NAME?", "formula's error"),
        (bool, "maybe", "neither yes nor no"),
        (Stance, "reglar", "Did you mean 'REGULAR'"),
        (Literal["A"], "A+", "not one of 'A'"),
        (tuple[int, int], "1, 2, 3", "should have 2 items"),
        (list[float], "1,5", "one number or several"),
    ],
)
def test_a_value_that_does_not_fit_is_never_guessed(write, annotation, text, message):
    with pytest.raises(SheetError, match=rf"cards\.csv, row 2, column 'Value': .*{message}"):
        column(write, annotation, text)


def test_a_type_that_no_cell_can_hold_is_reported(write):
    with pytest.raises(SheetError, match="cannot hold the type of the field 'value'"):
        column(write, dict[str, int], "a")


def test_problems_come_together_in_row_order_up_to_a_handful(write):
    with pytest.raises(SheetError) as caught:
        read_cards(write.text("Name,Qty,Dificulty,Victory points\nA,some,1,1\n" + "B,1,1,x\n" * 10), Trick)
    lines = str(caught.value).splitlines()
    assert "row 1: there is no column 'difficulty', which Trick needs. Did you mean 'Dificulty'?" in lines[0]
    assert "row 2, column 'Qty'" in lines[1]
    assert lines[8:] == ["... and 4 more."]


def test_two_columns_for_one_field_are_refused(write):
    with pytest.raises(SheetError, match="all match the field 'difficulty'"):
        read_cards(write.text("Name,Difficulty,difficulty\nA,1,2\n"), Trick)


def test_a_default_does_not_hide_a_misspelt_heading(write):
    with pytest.warns(UserWarning, match="'Victroy points' a misspelling"):
        read_cards(write.text("Name,Difficulty,Victroy points\nA,1,2\n"), Trick)


def test_a_relative_path_is_sought_beside_the_caller_and_then_in_the_working_directory(tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    rules = tmp_path / "game" / "rules.py"
    rules.write_text(
        "from feltwork.formats.sheets import read_cards\nname = read_cards('tricks.csv')[0].name"
    )
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game" / "trick.csv").write_text("Name\nNear miss")
    with pytest.raises(SheetError, match=r"Did you mean 'trick\.csv'"):
        runpy.run_path(str(rules))
    (tmp_path / "tricks.csv").write_text("Name\nWorking")
    assert runpy.run_path(str(rules))["name"] == "Working"
    (tmp_path / "game" / "tricks.csv").write_text("Name\nBeside")
    assert runpy.run_path(str(rules))["name"] == "Beside"


def test_reading_a_text_file_loads_no_heavy_library(write):
    program = (
        "import sys; from feltwork.formats.sheets import read_cards; read_cards(sys.argv[1]);"
        "print(sorted({'python_calamine', 'pydantic', 'numpy', 'rich'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", program, str(write.text("Name\nA\n"))]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip() == "[]"


def test_a_field_that_holds_an_entity_needs_no_column(write):
    class Loan(Card):
        debt: int
        lender: Player
        surety: Card | Die[int] | None

    (loan,) = read_cards(write.text("Name,Debt\nIOU,3\n"), Loan)
    assert (loan.debt, hasattr(loan, "lender"), hasattr(loan, "surety")) == (3, False, False)
