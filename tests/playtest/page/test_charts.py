"""Each shape of chart puts its data where they belong, and copes with any."""

import math
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork.playtest.answers import Chart, Datum
from feltwork.playtest.page.charts import plate_of
from feltwork.playtest.page.text import Notation


def panels(chart):
    return [ElementTree.fromstring(svg) for _, svg in plate_of(chart, "chart").panels]


def places(panel):
    return {text.text: (float(text.get("x")), float(text.get("y"))) for text in panel.iter("text")}


def shapes(panel, style):
    """The left, top, right and bottom of each shape."""
    for path in panel.iterfind(f"g[@class='{style}']/path"):
        for part in path.get("d").split("M")[1:]:
            numbers = [float(number) for number in re.findall(r"-?[\d.]+", part)]
            yield min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2])


def test_bars_intervals_and_the_reference_share_one_scale():
    data = [Datum("One", 0.6, 0.5, 0.7), Datum("Two", 0.2)]
    (panel,) = panels(Chart("bars", "Wins", data, percent=True, reference=0.4))
    (_, one, _, zero), (_, two, _, _) = shapes(panel, "bar series-0")
    (_, high, _, low), (_, even, _, _) = *shapes(panel, "interval"), *shapes(panel, "reference")
    values = [0.6 * (zero - y) / (zero - one) for y in (two, low, high, even)]
    assert values == pytest.approx([0.2, 0.5, 0.7, 0.4], abs=0.001)
    assert panel.get("aria-label") == "Wins"


def test_three_hundred_cards_are_all_named_in_order_on_one_scale():
    data = [Datum(f"Card {number}", 1.0, marked=number == 7) for number in range(300)]
    drawn = panels(Chart("bars", "Cards", data))
    names = [name for panel in drawn for name in places(panel) if "Card" in name]
    assert names == ["◆ " * datum.marked + datum.label for datum in data]
    assert len(drawn) == 10
    assert len({(left, right) for panel in drawn for left, _, right, _ in shapes(panel, "bar series-0")}) == 1


def test_two_cards_of_one_name_are_two_bars():
    (panel,) = panels(Chart("bars", "Cards", [Datum("Imp", 1), Datum("Imp", 2)]))
    assert len(set(shapes(panel, "bar series-0"))) == 2


def test_groups_with_different_labels_get_a_panel_each():
    data = [
        Datum(f"Seat {seat}", 1 / seats, group=f"{seats} players")
        for seats in (2, 3)
        for seat in range(seats)
    ]
    plate = plate_of(Chart("bars", "Seats", data), "chart")
    assert [caption for caption, _ in plate.panels] == ["2 players", "3 players"]


def test_an_interval_without_an_end_gets_an_arrow():
    (panel,) = panels(Chart("bars", "Open", [Datum("One", 1, 0.5, math.inf), Datum("Two", 1, 0.5, 1.5)]))
    assert len(panel.findall("g[@class='arrow']//use")) == 1


@pytest.mark.parametrize(("labels", "share_of_bar"), [(["4", "5", "6"], 0.5), (["0", "10", "20"], 0.0)])
def test_a_histograms_bar_stands_over_its_one_number_or_starts_at_its_least(labels, share_of_bar):
    (panel,) = panels(Chart("histogram", "Turns", [Datum(label, 0.3) for label in labels], percent=True))
    left, _, right, _ = list(shapes(panel, "bar series-0"))[1]
    assert (places(panel)[labels[1]][0] - left) / (right - left) == pytest.approx(share_of_bar, abs=0.06)


def test_a_board_is_laid_out_from_the_bottom_left():
    (panel,) = panels(Chart("board", "Openings", [Datum("a1", 11), Datum("c1", 31), Datum("a10", 77)]))
    at = places(panel)
    assert at["11"][0] == at["77"][0] == at["a"][0] < at["b"][0] < at["31"][0] == at["c"][0]
    assert at["11"][1] == at["31"][1] > at["77"][1]


def test_a_matrix_orders_its_columns_as_its_rows():
    data = [Datum("Elves", 70, 60, 80, "Orcs"), Datum("Orcs", 30, 5, 55, "Elves")]
    (panel,) = panels(Chart("matrix", "Matchups", data, reference=50))
    at = places(panel)
    assert at["30"][0] < at["70"][0]
    assert at["70"][1] < at["30"][1]
    assert [text.text for text in panel.iter("text") if "clear" in text.get("class")] == ["70"]


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        (0.1, 0.25, "10.0% to 25.0%"),
        (0.1, math.inf, "at least 10.0%"),
        (None, 0.25, "at most 25.0%"),
        (-math.inf, math.inf, "too few games to tell"),
        (None, None, ""),
    ],
)
def test_an_interval_is_put_in_words(low, high, words):
    assert Notation(True, 1).interval(low, high) == words


_NUMBERS = st.sampled_from([0, 1, -1, 0.5, 1e-9, 1e-300, 1e15, -1e100, math.inf, -math.inf, math.nan])
_BOUNDS = st.none() | _NUMBERS
_LABELS = st.sampled_from(["1", "2.5", "1e18", "-3", "nan", "a1", "c0", "zz999", "", "\x00 -"])
_DATA = st.builds(Datum, _LABELS, _NUMBERS, _BOUNDS, _BOUNDS, _LABELS, st.booleans())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", ["bars", "histogram", "line", "matrix", "board"])
@settings(max_examples=15)
@given(data=st.lists(_DATA, max_size=3), percent=st.booleans(), reference=_BOUNDS)
def test_any_data_are_drawn_and_tabled(shape, data, percent, reference):
    plate = plate_of(Chart(shape, "Any", data, percent=percent, reference=reference), "chart")
    assert len(plate.numbers.rows) == len(data)
    assert bool(plate.panels) == any(math.isfinite(datum.value) for datum in data)
    for _, svg in plate.panels:
        for element in ElementTree.fromstring(svg).iter():
            assert not re.search("nan|inf", " ".join(element.get(name, "") for name in "dxy"))
