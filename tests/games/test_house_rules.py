"""House Rules: limits, goals, each card's rule, and vetoes."""

import shutil
from pathlib import Path

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.games import house_rules
from feltwork.games.house_rules import HouseRules
from feltwork.games.house_rules.actions import Veto

from ..engine.test_imagining import imagined, truth

VETO = "Not in My House"


def dealt(*hands, rooms=(), table="", deck=None):
    """A game with these hands, rooms, and goal and rules on the table. Only blank cards are drawn."""

    class Dealt(HouseRules):
        def setup(self):
            super().setup()
            self.deck.take_all(house_rules.HouseCard("Blank") for _ in range(30))
            self.deck.take_all(Veto("No") for _ in range(sum(hand.split(", ").count("No") for hand in hands)))
            self.box = feltwork.Deck()

        def begin(self):
            self.box.take_all(self.deck)
            self.box.shuffle()
            for lodger, names in zip(self.lodgers, hands, strict=True):
                lodger.hand.take_all(self.find(names))
            for lodger, names in zip(self.lodgers, rooms, strict=False):
                lodger.room.take_all(self.find(names))
            for card in self.find(table):
                card.take_effect(self, self.lodgers[0])
            self.deck.take_all(self.find(", ".join(["Blank"] * 20) if deck is None else deck))

        def find(self, names):
            found = []
            for name in filter(None, names.split(", ")):
                found.append(next(card for card in self.box if card.name == name))
                self.box.remove(found[-1])
            return found

    return feltwork.start(Dealt, seed=1, players=len(hands))


def answer(match, *moves):
    for move in moves:
        match.play_move(match.next_to_play()[0], move)
    return match


def play(match, *moves):
    """Make these moves, and let nobody veto them."""
    for move in moves:
        answer(match, move)
        while match.result is None and asked(match)[1].startswith("Veto"):
            answer(match, "pass")
    return match


def asked(match):
    (seat,) = match.next_to_play()
    return seat, match.view(seat)["prompt"]["text"]


def names(zone):
    return ", ".join(card.name for card in zone)


def sizes(match):
    return [len(lodger.hand) for lodger in truth(match).lodgers]


def rooms(match):
    return [names(lodger.room) for lodger in truth(match).lodgers]


def test_at_first_you_hold_three_cards_draw_one_and_play_one():
    assert sizes(feltwork.start("house-rules", seed=1)) == [4, 3, 3]
    match = play(dealt("Cat, Sofa", "Lamp"), "Cat")
    assert (rooms(match), sizes(match), asked(match)) == (["Cat", ""], [2, 2], (1, "Play a card"))


def test_a_higher_draw_limit_is_made_up_at_once_and_holds_for_everyone():
    assert sizes(play(dealt("Open Larder", ""), "Open Larder")) == [3, 3]


def test_a_rule_replaces_the_one_of_its_kind_and_a_lower_draw_limit_takes_nothing_back():
    match = play(dealt("Help Yourself", "", table="Bulk Order, Tidy Drawers, Secret Santa"), "Help Yourself")
    assert names(truth(match).house) == "Tidy Drawers, Secret Santa, Help Yourself"
    assert (names(truth(match).discards), sizes(match)) == ("Bulk Order", [4, 0])


def test_a_higher_play_limit_holds_at_once():
    match = play(dealt("Chore Rota, Cat, Sofa, Lamp", ""), "Chore Rota", "Cat")
    assert asked(match) == (0, "Play a card")
    assert asked(play(match, "Sofa")) == (1, "Play a card")


def test_a_lower_play_limit_ends_the_turn_at_once():
    match = play(dealt("Busy Hands, Cat, Sofa", "", table="Bedlam"), "Cat", "Busy Hands")
    assert asked(match) == (1, "Play a card")


def test_an_empty_hand_ends_the_turn():
    assert asked(play(dealt("", "", table="Bedlam"), "Blank")) == (1, "Play a card")


def test_a_hand_limit_binds_rivals_at_once_and_its_player_when_the_turn_ends():
    match = dealt("Bare Shelves, Cat, Sofa, Piano", "", "Lamp, Fern, Novel", table="Busy Hands")
    assert asked(play(match, "Bare Shelves")) == (2, "Discard down to 1")
    assert asked(play(match, "Lamp", "Fern")) == (0, "Play a card")
    assert asked(play(match, "Cat")) == (0, "Discard down to 1")
    assert (asked(play(match, "Sofa", "Piano")), sizes(match)) == ((1, "Play a card"), [1, 1, 1])


def test_pocket_money_fills_only_an_empty_hand():
    assert sizes(play(dealt("Pocket Money", ""), "Pocket Money")) == [1, 3]
    assert sizes(play(dealt("Pocket Money", "Cat"), "Pocket Money")) == [1, 2]


def test_housewarming_gives_a_card_for_a_thing():
    assert sizes(play(dealt("Cat", "", table="Housewarming"), "Cat")) == [2, 1]


def test_secret_santa_passes_a_thing_on_once_and_the_housewarming_is_the_receivers():
    match = play(dealt("Cat", "", "", table="Secret Santa, Housewarming"), "Cat")
    assert (rooms(match), sizes(match)) == (["", "Cat", ""], [1, 2, 0])


def test_the_last_thing_of_a_goal_wins():
    assert play(dealt("Cat", "", rooms=["Sofa"], table="Seat Taken"), "Cat").result.winners == [0]


def test_a_goal_replaces_the_last_and_can_win_for_a_rival():
    match = play(
        dealt("Duet, Seat Taken", "", rooms=["", "Cat, Sofa"], table="Elevenses, Busy Hands"), "Duet"
    )
    assert (names(truth(match).goal), names(truth(match).discards)) == ("Duet", "Elevenses")
    assert play(match, "Seat Taken").result.winners == [1]


def test_a_goal_that_two_meet_wins_for_neither_until_one_is_left():
    hoards = ["Cat, Sofa, Lamp, Fern", "Kettle, Radio, Piano, Novel"]
    match = play(dealt("Clutter", "Just Borrowing", rooms=hoards), "Clutter")
    assert match.result is None
    assert play(match, "Just Borrowing", "Cat").result.winners == [1]


def test_a_parcel_draws_beyond_the_limit():
    assert sizes(play(dealt("Parcel", ""), "Parcel")) == [3, 1]


def test_strong_coffee_adds_plays_for_one_turn():
    match = play(dealt("Strong Coffee, Cat, Sofa, Lamp", "Fern"), "Strong Coffee", "Cat", "Sofa")
    assert (asked(match), match.view(0)["rules"]) == ((1, "Play a card"), [])
    assert asked(play(match, "Fern")) == (0, "Play a card")


def test_borrowing_takes_a_thing_from_any_rival():
    match = play(dealt("Just Borrowing", "", "", rooms=["Fern", "Cat", "Lamp"]), "Just Borrowing")
    assert sorted(match.legal_moves(0)) == ["Cat", "Lamp"]
    assert rooms(play(match, "Lamp")) == ["Fern, Lamp", "Cat", ""]


@pytest.mark.parametrize("card", ["Just Borrowing", "Second Thoughts", VETO])
def test_a_card_with_nothing_to_act_on_is_just_discarded(card):
    match = play(dealt(card, ""), card)
    assert (asked(match), names(truth(match).discards)) == ((1, "Play a card"), card)


def test_bagsy_takes_the_next_thing_of_a_rival_and_no_more():
    match = play(dealt("Bagsy, Fern", "Cat, Sofa", table="Busy Hands"), "Bagsy", "Fern", "Cat", "Sofa")
    assert (rooms(match), match.view(0)["rules"]) == (["Fern, Cat", "Sofa"], [])


def test_the_wrong_coat_swaps_hands():
    match = play(dealt("Wrong Coat, Cat", "", "Sofa"), "Wrong Coat", "Lodger 3")
    assert [names(lodger.hand) for lodger in truth(match).lodgers] == ["Sofa", "Blank", "Cat, Blank"]


def test_second_thoughts_repeal_a_rule_at_once():
    match = play(dealt("Second Thoughts", "", table="Bedlam, Pocket Money"), "Second Thoughts", "Bedlam")
    assert (names(truth(match).house), asked(match)) == ("Pocket Money", (1, "Play a card"))


def test_a_bank_holiday_suspends_the_rules_in_play_until_its_players_next_turn():
    match = play(dealt("Bank Holiday", "Cat, Sofa", table="Bedlam, Open Larder"), "Bank Holiday")
    assert (asked(match), sizes(match)) == ((1, "Play a card"), [3, 3])
    assert all(card["tapped"] for card in match.view(1)["state"]["house"]["cards"])
    assert (asked(play(match, "Cat")), sizes(match)) == ((0, "Play a card"), [6, 2])
    assert not any(card.tapped for card in truth(match).house)
    assert match.view(0)["rules"] == []


def test_a_rule_played_in_a_holiday_holds():
    match = play(dealt("Bank Holiday", "Busy Hands", table="Bedlam"), "Bank Holiday", "Busy Hands")
    assert asked(match) == (1, "Play a card")


def test_a_hand_limit_binds_as_soon_as_a_holiday_ends():
    match = play(dealt("Bank Holiday", "Parcel", table="Bare Shelves"), "Bank Holiday", "Parcel")
    assert asked(match) == (1, "Discard down to 1")


def test_wet_paint_keeps_the_goal_until_its_players_next_turn():
    match = play(dealt("Wet Paint, Greenhouse", "Duet", table="Elevenses"), "Wet Paint", "Duet")
    assert (names(truth(match).goal), names(truth(match).discards)) == ("Elevenses", "Wet Paint, Duet")
    assert names(truth(play(match, "Greenhouse")).goal) == "Greenhouse"


@pytest.mark.parametrize(("card", "seats"), [("Overslept", [2, 3, 0, 1]), ("Back Stairs", [3, 2, 1, 0])])
def test_turns_are_skipped_and_reversed(card, seats):
    match = dealt(card, "", "", "")
    assert [asked(play(match, move))[0] for move in (card, "Blank", "Blank", "Blank")] == seats


def test_the_discards_are_shuffled_when_a_card_is_needed_and_with_none_the_draw_is_lost():
    match = dealt("Overslept", "", "", deck="")
    assert sizes(match) == [1, 0, 0]
    assert (asked(play(match, "Overslept")), match.legal_moves(2)) == ((2, "Play a card"), ["Overslept"])


@pytest.mark.parametrize("depth", [0, 1, 2, 3, 4, 67])
def test_a_veto_can_be_vetoed_to_any_depth(depth):
    vetoes = ", ".join(["No"] * 40)
    match = answer(dealt(f"Cat, {vetoes}", vetoes), "Cat", *["No"] * depth)
    assert len(match.view(None)["rules"]) == depth + 1
    answer(match, "pass")
    assert rooms(match) == ["" if depth % 2 else "Cat", ""]
    assert len(truth(match).discards) == depth + depth % 2
    assert (asked(match), match.view(None)["rules"]) == ((1, "Play a card"), [])


def test_everyone_but_the_player_of_the_newest_card_is_asked_in_turn():
    match = answer(dealt("Cat", "", VETO, ""), "Cat")
    asks = []
    for move in ("pass", VETO, "pass", "pass", "pass"):
        asks.append(asked(match))
        answer(match, move)
    assert asks == [(1, "Veto Cat?"), (2, "Veto Cat?"), *((seat, f"Veto {VETO}?") for seat in (3, 0, 1))]


def test_nobody_can_tell_who_could_have_vetoed():
    could, could_not = (dealt("Cat", card, "") for card in (VETO, "Sofa"))
    for move in ("Cat", "pass", "pass"):
        assert answer(could, move).view(0) == answer(could_not, move).view(0)
        assert could.view(None) == could_not.view(None)


def test_a_pass_does_not_tell_a_bot_whether_a_veto_is_held():
    match = feltwork.start("house-rules", seed=1)
    answer(match, match.legal_moves(0)[0], "pass")
    assert set(imagined(match, lambda game: VETO in names(game.lodgers[1].hand), 60, seat=2)) == {True, False}


@pytest.mark.parametrize("players", [2, 5])
def test_random_games_are_won_soon(players):
    runner = Runner(Configuration(HouseRules, {"players": players}), executor="interpreter")
    batch = runner.worker().play(1, 0, 20)
    assert (batch.fault, all(batch.rows[0::5])) == (None, True)
    assert sum(batch.rows[3::5]) / 20 < 60


def test_a_goal_that_needs_an_unknown_thing_is_refused(tmp_path):
    folder = shutil.copytree(Path(house_rules.__file__).parent, tmp_path / "edited")
    sheet = folder / "house_rules.csv"
    sheet.write_text(sheet.read_text().replace("Sofa;Cat", "Sofa;Dog"))
    with pytest.raises(feltwork.FeltworkError, match="Seat Taken must need things from"):
        feltwork.start(folder)
