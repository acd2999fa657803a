"""Banquet: drafting, each dish's score, and what a guest knows of the hands that go round."""

import random
from collections import Counter

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.games.banquet import Banquet

from ..engine.test_imagining import imagined, truth


def laid(plates, hands=None, **options):
    """A game with these plates and hands. With no hands, it is scored at once."""

    class Laid(Banquet):
        def begin(self):
            self.deck.shuffle()
            self.course = 1
            for guest, plate, hand in zip(self.guests, plates, hands or [""] * len(plates), strict=True):
                for name in plate.split():
                    (guest.desserts if name == "Trifle" else guest.plate).add(self.find(name))
                for name in hand.split():
                    guest.hand.add(self.find(name))
            if not hands:
                self.score_course()
                self.finish()

        def find(self, name):
            return next(dish for dish in self.deck if dish.name == name)

    return feltwork.start(Laid, seed=1, players=len(plates), **options)


def names(*zones):
    return sorted(dish.name for zone in zones for dish in zone)


def pick(match, *moves):
    for seat, move in enumerate(moves):
        match.play_move(seat, move)


def play_on(match, until):
    luck = random.Random(1)
    while not until(truth(match)):
        seat = match.next_to_play()[0]
        match.play_move(seat, luck.choice(match.legal_moves(seat)))
    return match


@pytest.mark.parametrize(("players", "size"), [(2, 10), (3, 9), (4, 8), (5, 7)])
def test_hands_shrink_with_more_players(players, size):
    game = truth(feltwork.start("banquet", seed=1, players=players))
    assert [len(guest.hand) for guest in game.guests] == [size] * players
    assert len(game.deck) == 108 - size * players


@pytest.mark.parametrize(
    ("plate", "score"),
    [
        ("Oyster", 0),
        ("Oyster Pie Oyster", 5),
        ("Oyster " * 5, 10),
        ("Pie Pie", 0),
        ("Pie " * 4, 10),
        ("Pie " * 6, 20),
        *(("Olive " * count, score) for count, score in enumerate([0, 1, 3, 6, 10, 15, 15])),
        ("Quail Goose Boar", 6),
        ("Gravy Ladle", 0),
        ("Boar Gravy", 3),
        ("Gravy Olive Boar Goose", 9 + 1 + 2),
        ("Gravy Gravy Quail Goose Boar", 3 + 6 + 3),
    ],
)
def test_a_plate_scores_its_sets_ladders_and_roasts(plate, score):
    assert laid([plate, ""]).result.scores == [score, 0]


@pytest.mark.parametrize(
    ("plates", "scores"),
    [
        (["Cask", "Goblet Goblet", "Goblet"], [6, 3, 0]),
        (["Cask", "Flagon Goblet", "Flagon"], [3, 3, 0]),
        (["Cask", "Flagon", "Flagon"], [6, 1, 1]),
        (["Goblet"] * 4, [1, 1, 1, 1]),
        (["Goblet", "", ""], [6, 0, 0]),
    ],
)
def test_the_most_wine_and_the_next_most_split_their_prizes(plates, scores):
    assert laid(plates).result.scores == scores


@pytest.mark.parametrize(
    ("counts", "scores"),
    [
        ([2, 1, 0], [6, 0, -6]),
        ([2, 2, 1], [3, 3, -6]),
        ([1, 0, 0, 0, 0], [6, -1, -1, -1, -1]),
        ([1, 1, 1], [0, 0, 0]),
        ([1, 0], [6, 0]),
    ],
)
def test_the_most_desserts_win_a_prize_and_the_fewest_pay_it(counts, scores):
    assert laid(["Trifle " * count for count in counts]).result.scores == scores


def test_desserts_break_a_tie():
    assert laid(["Boar Boar", "Trifle"]).result.winners == [1]
    result = laid(["Boar", "Boar", "Quail"]).result
    assert (result.winners, result.tied) == ([0, 1], True)


def test_everyone_picks_at_once_and_hands_go_to_the_next_guest():
    match = laid(["", "", ""], ["Pie Oyster", "Boar Cask", "Trifle Olive"])
    assert match.next_to_play() == [0, 1, 2]
    pick(match, "Pie", "Boar", "Trifle")
    assert [names(guest.plate, guest.desserts) for guest in truth(match).guests] == [
        ["Pie"],
        ["Boar"],
        ["Trifle"],
    ]
    assert [match.legal_moves(seat) for seat in range(3)] == [["Olive"], ["Oyster"], ["Cask"]]


def test_plates_are_cleared_after_a_course_and_desserts_stay():
    match = laid(["Gravy Oyster Trifle", "Goblet"], ["Oyster", "Trifle"])
    pick(match, "Oyster", "Trifle")
    game = truth(match)
    assert [(guest.score, len(guest.plate), len(guest.desserts)) for guest in game.guests] == [
        (5, 0, 1),
        (6, 0, 1),
    ]
    assert (game.course, len(game.guests[0].hand)) == (2, 10)


def test_a_ladle_is_swapped_for_a_second_dish_and_goes_on_with_the_hand():
    match = laid(["Ladle Ladle", ""], ["Gravy Boar Pie", "Olive Olive Olive"])
    pick(match, "Gravy", "Olive")
    assert (match.next_to_play(), set(match.legal_moves(0))) == ([0], {"pass", "Boar", "Pie"})
    match.play_move(0, "Boar")
    guest = truth(match).guests[0]
    assert (names(guest.plate), guest.plate_points()) == (["Boar", "Gravy", "Ladle"], 9)
    assert match.legal_moves(1) == ["Pie", "Ladle"]


def test_a_ladle_may_be_kept():
    match = laid(["Ladle", ""], ["Gravy Boar", "Olive Olive"])
    pick(match, "Gravy", "Olive")
    match.play_move(0, "pass")
    assert names(truth(match).guests[0].plate) == ["Gravy", "Ladle"]


def test_a_ladle_is_of_no_use_as_it_is_taken_or_with_the_last_dish():
    match = laid(["", ""], ["Ladle Boar", "Olive Olive"])
    pick(match, "Ladle", "Olive")
    pick(match, "Olive", "Boar")
    assert truth(match).course == 2


@pytest.mark.parametrize("players", [2, 5])
def test_a_game_is_three_courses(players):
    batch = (
        Runner(Configuration(Banquet, {"players": players}), executor="interpreter").worker().play(1, 0, 5)
    )
    assert (batch.fault, set(batch.rows[3::5])) == (None, {3 * (12 - players)})


def after_one_pass():
    """A real game of three in which the first guest took a ladle, and the hand that they passed on."""
    matches = (feltwork.start("banquet", seed=seed) for seed in range(100))
    match = next(match for match in matches if "Ladle" in match.legal_moves(0))
    passed = names(truth(match).guests[0].hand)
    passed.remove("Ladle")
    pick(match, "Ladle", match.legal_moves(1)[0], match.legal_moves(2)[0])
    return match, passed


def test_the_hand_that_i_passed_is_known_to_me_while_its_holder_picks():
    match, passed = after_one_pass()
    match.play_move(1, match.legal_moves(1)[0])
    assert sorted(card["name"] for card in match.view(0)["players"][1]["fields"]["hand"]["cards"]) == passed
    assert all(hand == passed for hand in imagined(match, lambda game: names(game.guests[1].hand), 20))
    assert {card["kind"] for card in match.view(2)["players"][1]["fields"]["hand"]["cards"]} == {"back"}


def test_the_hand_that_i_passed_is_known_to_me_less_one_unknown_pick_while_picks_are_face_down():
    match, passed = after_one_pass()
    pick(match, *(match.legal_moves(seat)[0] for seat in range(3)))
    assert match.next_to_play() == [0]
    fields = match.view(0)["players"][1]["fields"]
    (face_down,) = fields["picks"]["cards"]
    everything = set(names(Configuration(Banquet).template.game.deck))
    assert set(face_down.get("could_be") or everything - set(face_down["cannot_be"])) == set(passed)
    assert {card["kind"] for card in fields["hand"]["cards"]} == {"back"}
    assert not Counter(fields["hand"].get("holds", {})) - (Counter(passed) - Counter(set(passed)))
    worlds = imagined(match, lambda game: (names(game.guests[1].picks), names(game.guests[1].hand)), 100)
    assert all(sorted(picked + hand) == passed for picked, hand in worlds)
    assert {picked for (picked,), _ in worlds} == set(passed)


def test_cards_that_left_in_the_first_course_never_return_in_imagined_hands():
    match = play_on(feltwork.start("banquet", seed=1, players=5), lambda game: game.course == 2)
    left = Counter(names(Configuration(Banquet).template.game.deck))
    left -= Counter(names(truth(match).cleared, *(guest.desserts for guest in truth(match).guests)))
    worlds = imagined(
        match, lambda game: (names(game.deck), names(*(guest.hand for guest in game.guests))), 50
    )
    assert all(Counter(deck + hands) == left for deck, hands in worlds)
    assert len({tuple(hands) for _, hands in worlds}) == 50


def test_a_sealed_pick_shows_only_that_it_was_made():
    views = []
    for dish in ("Pie", "Boar"):
        match = laid(["Ladle", ""], ["Olive Cask", "Pie Boar"])
        match.play_move(1, dish)
        staged = match.view(0)
        match.play_move(0, "Olive")
        views.append((staged, match.view(0), match.view(None)))
    assert views[0] == views[1]
    assert [line["text"] for line in views[0][1]["log"] if "Guest 2" in line["text"]] == [
        "Guest 2 makes a move"
    ]
