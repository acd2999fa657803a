"""Generators, dice and shuffles."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Die, Game, Player
from feltwork.model.bits import rotate_left, shift_right, wrapping_add, wrapping_multiply
from feltwork.model.generators import Luck, is_biased, threefry
from feltwork.model.setup import set_up
from feltwork.model.table import current

WORDS = st.integers(-(2**63), 2**63 - 1)
ONES = 2**64 - 1


def signed(word):
    return word - 2**64 if word >> 63 else word


# The known answers for Threefry-2x64-20 that are published with Random123 (D. E. Shaw Research).
@pytest.mark.parametrize(
    ("counter", "key", "expected"),
    [
        ((0, 0), (0, 0), (0xC2B6E3A8C2C69865, 0x6F81ED42F350084D)),
        ((ONES, ONES), (ONES, ONES), (0xE02CB7C4D95D277A, 0xD06633D0893B8B68)),
        (
            (0x243F6A8885A308D3, 0x13198A2E03707344),
            (0xA4093822299F31D0, 0x082EFA98EC4E6C89),
            (0x263C7D30BB0F0AF1, 0x56BE8361D3311526),
        ),
    ],
)
def test_threefry_gives_the_published_answers(counter, key, expected):
    assert threefry(*map(signed, key), *map(signed, counter)) == tuple(map(signed, expected))


@settings(derandomize=True, deadline=None)
@given(WORDS, WORDS, st.integers(0, 63))
def test_wrapping_arithmetic_is_that_of_64_bit_words(left, right, places):
    assert wrapping_add(left, right) == signed((left + right) % 2**64)
    assert wrapping_multiply(left, right) == signed(left * right % 2**64)
    assert shift_right(left, places) == signed(left % 2**64 >> places)
    assert rotate_left(rotate_left(left, places), 64 - places) == left


def test_scaling_rejects_just_what_would_be_biased():
    # Three in four values of the bits are enough for one of each outcome.
    products = [bits * 3 * 2**29 for bits in range(8000)]
    assert set(Counter(each >> 32 for each in products if not is_biased(each, 3 * 2**29, 32)).values()) == {2}


def test_dice_and_luck_are_fair(game):
    luck = Luck()
    for counts in (
        Counter(game.die.roll() for _ in range(3000)),
        Counter(luck.below(6) for _ in range(3000)),
    ):
        assert len(counts) == 6
        assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 20.5


def test_every_order_of_a_shuffle_is_as_likely(game):
    game.deck.deal([game.pile], 3)
    cards, orders = list(game.pile), Counter()
    for _ in range(1800):
        for card in cards:
            game.pile.add(card)
        game.pile.shuffle()
        orders[tuple(map(str, game.pile))] += 1
    assert len(orders) == 6
    assert sum((count - 300) ** 2 / 300 for count in orders.values()) < 20.5


def test_two_versions_of_a_game_deal_alike_though_one_has_more_dice_and_rolls_them(lay):
    class Busier(lay.rules):
        def setup(self):
            self.extra = Die(20)
            super().setup()

    for seed in range(5):
        plain = lay(seed=seed)
        plain.deck.shuffle()
        rolls = [plain.die.roll() for _ in range(9)]
        busier = lay(Busier, seed)
        busier.extra.roll()
        assert [busier.die.roll() for _ in range(9)] == rolls
        busier.deck.shuffle()
        assert list(map(str, busier.deck)) == list(map(str, plain.deck))


def test_each_half_of_the_key_matters_and_a_new_key_starts_afresh(game):
    def rolls(low, high):
        current().rekey(low, high)
        return tuple(game.die.roll() for _ in range(13))

    assert len({rolls(1, 0), rolls(2, 0), rolls(1, 1), rolls(1, 0)}) == 3


def test_random_choices_do_not_disturb_the_dice(lay):
    quiet = lay().die.roll(), current().game.die.roll()
    game = lay()
    assert (game.die.roll(), game.choose(game.ann, range(9)), game.die.roll())[::2] == quiet


def test_set_up_may_not_use_chance():
    class Hasty(Game):
        def setup(self):
            self.me, self.first = Player(), Die().roll()

    with pytest.raises(RuntimeError, match="begin"):
        set_up(Hasty, {})


def test_a_die_has_any_sides_but_at_least_one(game):
    die = Die(["hit", "miss"])
    assert {die.roll() for _ in range(30)} == {"hit", "miss"}
    with pytest.raises(ValueError, match="at least one side"):
        Die(0)


def test_a_shuffled_list_is_new_and_every_order_is_as_likely(game):
    items = ["a", "b", "c"]
    orders = Counter("".join(game.shuffled(items)) for _ in range(1200))
    assert len(orders) == 6
    assert all(150 < count < 250 for count in orders.values())
    assert (items, game.shuffled([])) == (["a", "b", "c"], [])


@pytest.mark.parametrize(
    "sides", [10**10, range(10**10), b"x" * 1_000_001], ids=["count", "range", "sequence"]
)
def test_a_die_with_too_many_sides_is_refused_at_once(sides):
    with pytest.raises(ValueError, match="at most 1,000,000 sides"):
        Die(sides)


def test_a_die_takes_its_sides_from_a_generator():
    assert Die(number * 2 for number in range(3)).sides == (0, 2, 4)


@pytest.mark.parametrize("size", [0, 1, 2, 8, 9, 52, 1000, 1100])
@pytest.mark.parametrize("before", [0, 3])
def test_a_shuffle_makes_the_draws_that_would_be_made_one_by_one(game, size, before):
    quick, plain, items, expected = Die(), Die(), list(range(size)), list(range(size))
    quick._stream = plain._stream = 5
    for die in (quick, plain) * before:
        die._secretly_below(6)
    quick._secretly_shuffle(items)
    for last in range(size - 1, 0, -1):
        other = plain._secretly_below(last + 1)
        expected[last], expected[other] = expected[other], expected[last]
    assert (items, quick._secretly_below(1000)) == (expected, plain._secretly_below(1000))


def test_runs_of_luck_are_independent_within_a_seed_and_between_neighbours():
    def draws(seed):
        luck.seed(seed)
        return tuple(luck.below(2) for _ in range(3))

    luck = Luck()
    runs = Counter(draws(2 * pair) + draws(2 * pair + 1) for pair in range(6400))
    # The 99.9th percentile of chi-squared, with 63 degrees of freedom.
    assert sum((count - 100) ** 2 / 100 for count in runs.values()) < 104
    assert len(runs) == 64
