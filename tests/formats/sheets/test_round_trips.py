"""Generated decks come back unchanged from every way of saving them."""

import csv
import io
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork.formats.sheets import SheetError, read_cards, read_sheet
from feltwork.model import Card

HEADER = ["Name", "Copies", "Cost", "Weight", "Foil", "Rules text"]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)


class Item(Card):
    cost: int
    weight: float
    foil: bool
    rules_text: str = ""


texts = st.text("abcé龍 ,;|\t\"'\n<&=1", max_size=12).map(
    lambda text: unicodedata.normalize("NFC", text).strip()
)
decks = st.lists(
    st.tuples(
        texts.map(lambda text: f"A{text}"),
        st.integers(0, 3),
        st.integers(-(10**9), 10**9),
        st.integers(-(10**6), 10**6).map(lambda hundredths: hundredths / 100),
        st.booleans(),
        texts,
    ),
    min_size=1,
    max_size=6,
)


@st.composite
def layouts(draw):
    """A deck, and its rows with a title, a margin, gaps and the columns in any order."""
    deck = draw(decks)
    order = draw(st.permutations(range(len(HEADER))))
    case = draw(st.sampled_from([str, str.upper, str.lower]))
    margin = [""] * draw(st.integers(0, 2))
    rows = draw(st.sampled_from([[], [["My game"], [""]], [["Author", "Ada"]]])).copy()
    for row in [list(map(case, HEADER)), *deck]:
        rows.append(margin + [row[index] for index in order])
        rows += [[""]] * draw(st.integers(0, 1))
    return deck, rows


def check(write, path, deck):
    read = [
        (card.name, card.cost, card.weight, card.foil, card.rules_text) for card in read_cards(path, Item)
    ]
    assert read == [(name, *rest) for name, copies, *rest in deck for _ in range(copies)]
    untyped = read_sheet(path).as_json()
    assert untyped == read_sheet(write.xlsx(Deck=[HEADER, *deck])).as_json()


@seeded
@given(
    layouts(),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(".,"),
)
def test_a_deck_survives_any_text_file(write, layout, separator, encoding, line_end, quoting, mark):
    deck, rows = layout
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(
        [str(value).replace(".", mark) if isinstance(value, float) else value for value in row]
        for row in rows
    )
    check(write, write.text(text.getvalue(), encoding=encoding), deck)


@seeded
@given(layouts(), st.sampled_from(["xlsx", "ods"]))
def test_a_deck_survives_any_workbook(write, layout, kind):
    deck, rows = layout
    check(write, getattr(write, kind)(Deck=rows), deck)


@settings(seeded, max_examples=300)
@given(st.lists(st.sampled_from(["Name", "Qty", "Total", "a", "1", "0", *',,;\t\n\n". -#é\0'])).map("".join))
def test_any_text_gives_cards_or_a_message_that_names_the_file(write, text):
    try:
        outcome = read_sheet(write.text(text)).source
    except SheetError as error:
        outcome = str(error)
    assert "cards.csv" in outcome
