"""The odds of draws, against brute force and SciPy."""

import itertools
import random
from collections import Counter

import pytest

from feltwork.odds import Draw, Facts, OddsError, odds_of_draw

DECK = [
    Facts(name, [kind, "Card"], tags, {"Cost": cost})
    for name, copies, kind, tags, cost in [
        ("Ollie", 3, "Trick", ["easy"], "1"),
        ("Heelflip", 2, "Trick", ["flip"], "3"),
        ("Wax", 3, "Gear", ["easy"], "2.5"),
        ("Rain", 2, "Event", [], ""),
        ("Fall", 1, "Event", ["flip", "easy"], "-2"),
    ]
    for _ in range(copies)
]
TRAITS = [
    ({"of": "class", "value": "trick"}, lambda card: "Trick" in card.classes),
    ({"of": "tag", "value": "easy"}, lambda card: "easy" in card.tags),
    ({"of": "tag", "how": "is not", "value": "flip"}, lambda card: "flip" not in card.tags),
    ({"of": "name", "how": "contains", "value": "L"}, lambda card: "l" in card.name),
    ({"of": "column", "column": "Cost", "value": "1.0"}, lambda card: card.name == "Ollie"),
    (
        {"of": "column", "column": "Cost", "how": "is at most", "value": "1"},
        lambda card: card.name in "OllieFall",
    ),
]
HOLDS = {"at least": int.__ge__, "exactly": int.__eq__, "at most": int.__le__}
TRICKS = [{"number": 2, "traits": [{"of": "class", "value": "Trick"}]}]


def test_one_condition_is_hypergeometric():
    from scipy.stats import hypergeom

    deck = [Facts("Ollie", ["Trick"])] * 17 + [Facts("Wax")] * 43
    answer, truth = odds_of_draw(deck, Draw(count=5, wants=TRICKS)), hypergeom(60, 17, 5)
    for count, row in enumerate(answer.rows):
        expected = (count, truth.pmf(count), truth.sf(count - 1), truth.cdf(count))
        assert (row.low, row.exactly, row.at_least, row.at_most) == pytest.approx(expected)
    assert (answer.chance, answer.mean, answer.trials) == pytest.approx((truth.sf(1), truth.mean(), 0))
    assert answer.sentence == (
        "The chance of at least 2 cards of the class Trick in 5 drawn from 60 is 44.0%, or roughly 1 in 2.3."
    )


@pytest.mark.parametrize("seed", range(12))
def test_overlapping_conditions_agree_with_every_hand(seed):
    chance = random.Random(seed)
    wants = [
        (chance.choice(list(HOLDS)), chance.randrange(3), chance.sample(TRAITS, chance.randint(1, 2)))
        for _ in range(chance.randint(1, 3))
    ]
    needs, count = chance.choice([all, any]), chance.randint(1, 4)
    asked = [{"how": how, "number": least, "traits": [each for each, _ in own]} for how, least, own in wants]
    outcomes = [
        needs(
            HOLDS[how](sum(all(fits(card) for _, fits in own) for card in hand), least)
            for how, least, own in wants
        )
        for hand in itertools.combinations(DECK[1:], count)
    ]
    answer = odds_of_draw(DECK, Draw(count=count, wants=asked, needs=needs.__name__, gone={"Ollie": 1}))
    assert (answer.chance, answer.trials) == (pytest.approx(sum(outcomes) / len(outcomes)), 0)


def test_a_total_agrees_with_every_hand():
    sums = Counter(
        sum(float(card.columns["Cost"] or 0) for card in hand) for hand in itertools.combinations(DECK, 3)
    )
    answer = odds_of_draw(DECK, Draw(count=3, total={"column": "Cost", "number": 5.5}))
    assert {row.low: row.exactly for row in answer.rows} == pytest.approx(
        {key: n / 165 for key, n in sums.items()}
    )
    assert answer.chance == pytest.approx(sum(count for total, count in sums.items() if total >= 5.5) / 165)


@pytest.mark.parametrize(
    "question",
    [
        {"wants": TRICKS},
        {"wants": [*TRICKS, {"traits": [TRAITS[1][0]]}]},
        {"total": {"column": "Cost", "number": 6}},
    ],
)
def test_a_simulation_says_so_and_brackets_the_exact_answer(question):
    draw = Draw(count=4, **question)
    exact, guess = odds_of_draw(DECK, draw), odds_of_draw(DECK, draw, budget=0)
    assert guess.trials
    assert "about" in guess.sentence
    assert not guess.fraction
    assert guess.interval[0] < exact.chance < guess.interval[1] < guess.interval[0] + 0.005
    assert guess.mean == pytest.approx(exact.mean, abs=0.02)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"count": 12, "wants": TRICKS}, "12 cannot be drawn from 11"),
        ({"wants": TRICKS, "gone": {"Wax": 4}}, "there are 3"),
        ({"total": {"column": "Cots"}}, "Did you mean 'Cost'"),
        ({"wants": [{"traits": [{"of": "name", "how": "is at least", "value": "x"}]}]}, "comes a number"),
        ({}, "Ask either"),
    ],
)
def test_a_senseless_question_is_told_why(question, message):
    with pytest.raises(OddsError, match=message):
        odds_of_draw(DECK, Draw(**{"count": 2} | question))
