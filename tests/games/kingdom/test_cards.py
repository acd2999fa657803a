"""What each of Kingdom's cards does. A purse is the actions, buys and coins that are left."""

from pathlib import Path

import pytest

from feltwork import read_cards
from feltwork.games import kingdom
from feltwork.games.kingdom.market import BASICS, KINDS

DESIGNS = read_cards(Path(kingdom.__file__).with_name("cards.csv"), KINDS)
CROFTS = "9 Croft"


def test_the_sheet_has_the_basic_cards_and_twenty_six_more_whose_texts_match_their_numbers():
    assert [card.name for card in DESIGNS[:7]] == list(BASICS)
    costs = [card.cost for card in DESIGNS[7:]]
    assert [costs.count(cost) for cost in range(7)] == [0, 0, 3, 5, 8, 9, 1]
    for card in DESIGNS:
        for field in ("amount", "target", "spares"):
            assert str(getattr(card, field, "")) in card.extras["Text"]


def test_treasures_pay_and_lands_score(table):
    game = table({"hand": "Penny, Shilling, Sovereign, Croft, Blight", "deck": "Parish, Shire"}).play("pass")
    assert (game.purse, game.score()) == ((1, 1, 6), 1 + 3 + 6 - 1)


@pytest.mark.parametrize(
    ("card", "drawn", "purse"),
    [
        ("Alehouse", 1, (2, 1, 0)),
        ("Surveyor", 3, (0, 1, 0)),
        ("Maypole", 0, (2, 2, 2)),
        ("Observatory", 2, (1, 1, 0)),
        ("Quayside", 1, (1, 2, 1)),
        ("Portcullis", 2, (0, 1, 0)),
        ("Chandler", 1, (1, 1, 0)),
        ("Gleaner", 1, (1, 1, 0)),
        ("Tinker", 1, (1, 1, 1)),
        ("Moot Hall", 4, (0, 2, 0)),
        ("Lamplighter", 1, (1, 1, 0)),
        ("Winnower", 0, (1, 1, 0)),
        ("Footman", 0, (0, 1, 2)),
    ],
)
def test_an_action_gives_its_numbers(table, card, drawn, purse):
    game = table({"hand": card, "deck": CROFTS}).play(card)
    assert (len(game.zone("hand")), game.purse, game.zone("played")) == (drawn, purse, [card])


@pytest.mark.parametrize("card", [card.name for card in DESIGNS[7:] if card.name != "Hedgerow"])
def test_an_action_works_when_nobody_has_another_card(table, card):
    game = table({"hand": card}, {}).play(card)
    while game.asked != (1, "Play"):
        game.play(game.match.legal_moves(game.seat)[0])
    assert card in game.zone("hand")


def test_midden_trashes_up_to_four(table):
    game = table({"hand": "Midden, 3 Croft, 2 Penny"}).play("Midden, 3 Croft, Penny")
    assert (game.trashed, game.asked, game.score()) == (["Croft"] * 3 + ["Penny"], (0, "Buy"), 0)
    assert table({"hand": "Midden, Croft"}).play("Midden, pass").trashed == []


def test_winnower_discards_before_it_draws_and_so_may_draw_a_discard(table):
    game = table({"hand": "Winnower, 2 Croft, Penny", "deck": "Sovereign"}).play("Winnower, 2 Croft, pass")
    assert game.zone("hand") == ["Penny", "Sovereign", "Croft"]


def test_gleaner_returns_a_discard_that_rivals_do_not_see(table):
    game = table({"hand": "Gleaner", "deck": "Croft", "discards": "Sovereign, Penny"})
    game.play("Gleaner, Sovereign")
    assert (game.zone("deck"), game.zone("deck", viewer=1)) == (["Sovereign"], [None])
    assert game.zone("discards", viewer=1) == ["Penny"]


@pytest.mark.parametrize(("treasures", "coins"), [("2 Shilling", 6), ("Sovereign, Penny", 4)])
def test_each_chandler_pays_once_and_only_for_a_shilling(table, treasures, coins):
    game = table({"hand": f"2 Chandler, {treasures}", "deck": CROFTS}).play("2 Chandler")
    assert len(game.match.view(1)["rules"]) == 2
    assert game.play("pass").purse[2] == coins


def test_an_unused_chandler_does_not_outlast_the_turn(table):
    game = table({"hand": "Chandler"}, {"hand": "Shilling"}).play("Chandler, 3 pass")
    assert (game.asked, game.purse[2]) == ((1, "Buy"), 2)


def test_footman_may_play_the_action_that_it_turns_up(table):
    ruler = {"hand": "Footman", "deck": "Maypole"}
    assert table(ruler).play("Footman, Maypole").purse == (2, 2, 4)
    assert table(ruler).play("Footman, pass").zone("discards", viewer=1) == ["Maypole"]


def test_footman_discards_any_other_card(table):
    game = table({"hand": "Footman", "deck": "Sovereign"}).play("Footman")
    assert game.moves == {"pass"}
    assert game.play("pass").zone("discards") == ["Sovereign"]


def test_joiner_must_gain_a_card_of_up_to_four(table):
    game = table({"hand": "Joiner"}, piles={"Thatcher": 0}).play("Joiner")
    assert {"Surveyor", "Penny"} <= game.moves
    assert not {"Parish", "Thatcher", "pass"} & game.moves
    assert game.play("Surveyor").zone("discards") == ["Surveyor"]


def test_encore_plays_an_action_twice_for_one_action(table):
    game = table({"hand": "Encore, Maypole"}).play("Encore, Maypole")
    assert (game.purse, game.zone("played")) == ((4, 3, 4), ["Encore", "Maypole"])
    assert table({"hand": "Encore, Maypole"}).play("Encore, pass").purse == (0, 1, 0)


def test_encore_on_encore_plays_two_actions_twice_each_one_after_the_other(table):
    game = table({"hand": "2 Encore, Surveyor", "deck": "5 Croft, Maypole, Croft"})
    game.play("2 Encore, Surveyor")
    assert game.moves == {"Maypole", "pass"}
    assert (game.play("Maypole").purse, game.zone("hand")) == ((4, 3, 4), ["Croft"] * 5)


def test_encore_on_chandler_pays_twice(table):
    assert table({"hand": "Encore, Chandler, Shilling"}).play("Encore, Chandler, pass").purse[2] == 4


@pytest.mark.parametrize(("pennies", "score"), [(7, 0), (8, 2), (17, 2), (18, 4)])
def test_hedgerow_scores_for_every_full_ten_cards(table, pennies, score):
    assert table({"hand": "Hedgerow", "deck": f"{pennies} Penny", "discards": "Hedgerow"}).score() == score


def test_smelter_pays_only_if_a_penny_is_trashed(table):
    game = table({"hand": "Smelter, Penny, Shilling"}).play("Smelter")
    assert game.moves == {"Penny", "pass"}
    assert (game.play("Penny").purse[2], game.trashed) == (5, ["Penny"])
    assert table({"hand": "Smelter, Shilling"}).play("Smelter, pass").purse[2] == 2


def test_thatcher_must_trash_and_gains_a_card_of_up_to_two_more(table):
    game = table({"hand": "Thatcher, Sovereign, Shilling"}).play("Thatcher")
    assert game.moves == {"Sovereign", "Shilling"}
    assert "Parish" in game.play("Shilling").moves
    assert "Sovereign" not in game.moves
    assert (game.play("Parish").zone("discards"), game.trashed, game.score()) == (["Parish"], ["Shilling"], 3)


@pytest.mark.parametrize(("hand", "moves"), [("Tinker, 2 Penny", "Penny, Croft"), ("Tinker", "Croft")])
def test_tinker_discards_for_each_empty_pile_as_far_as_it_can(table, hand, moves):
    game = table({"hand": hand, "deck": CROFTS}, piles={"Blight": 0, "Joiner": 0}).play("Tinker")
    assert "pass" not in game.moves
    assert (game.play(moves).asked, game.zone("discards")) == ((0, "Play"), moves.split(", "))


def test_assayer_swaps_a_treasure_for_a_better_one_in_hand(table):
    game = table({"hand": "Assayer, Penny, Croft"}).play("Assayer")
    assert game.moves == {"Penny", "pass"}
    assert game.play("Penny").moves == {"Penny", "Shilling"}
    assert (game.play("Shilling").purse[2], game.trashed) == (2, ["Penny"])


def test_lamplighter_trashes_discards_or_reorders_two_cards_in_private(table):
    ruler = {"hand": "Lamplighter", "deck": "Penny, Blight, Croft, Shire"}
    game = table(ruler).play("Lamplighter, Blight, pass, Croft")
    assert (game.trashed, game.zone("discards"), len(game.zone("deck"))) == (["Blight"], ["Croft"], 1)
    for under, over in [("Blight", "Croft"), ("Croft", "Blight")]:
        game = table(ruler).play(f"Lamplighter, 2 pass, {under}")
        assert (game.zone("deck")[1:], game.zone("deck", viewer=1)[1:]) == ([under, over], [None, None])


def test_moot_hall_lets_every_rival_draw_and_is_no_attack(table):
    game = table({"hand": "Moot Hall"}, {"deck": CROFTS}, {"deck": CROFTS}).play("Moot Hall")
    assert (game.asked, game.zone("hand", 1), game.zone("hand", 2)) == ((0, "Buy"), ["Croft"], ["Croft"])


def test_scriptorium_draws_to_seven_and_keeps_skipped_actions_out_of_the_reshuffle(table):
    game = table({"hand": "Scriptorium, 4 Croft", "deck": "Maypole, Joiner", "discards": "2 Shire"})
    game.play("Scriptorium, Maypole, pass")
    assert (game.asked, game.moves, game.zone("aside", viewer=1)) == ((0, "Skip"), {"pass"}, ["Maypole"])
    assert game.play("2 pass").zone("hand") == ["Croft"] * 4 + ["Joiner", "Shire", "Shire"]
    assert (game.asked, game.zone("discards")) == ((0, "Buy"), ["Maypole"])


def test_clockmaker_gains_to_the_hand_and_returns_a_card(table):
    game = table({"hand": "Clockmaker, Croft"}).play("Clockmaker")
    assert "Sovereign" not in game.moves
    assert game.play("Quayside").moves == {"Quayside", "Croft"}
    assert (game.play("Croft").zone("deck"), game.zone("hand")) == (["Croft"], ["Quayside"])
