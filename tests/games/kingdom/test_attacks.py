"""Kingdom's attacks, the defence against them, and what the others learn from either."""

import pytest

FULL = {"hand": "3 Penny, 2 Croft", "deck": "Shilling, Penny"}
DEFENDED = {"hand": "Portcullis, 3 Penny, Croft", "deck": "Shilling, Penny"}
ZONES = ("hand", "deck", "discards")


def test_press_gang_makes_rivals_discard_down_to_three(table):
    game = table({"hand": "Press Gang"}, FULL).play("Press Gang, pass")
    assert (game.asked, game.moves) == ((1, "Discard"), {"Penny", "Croft"})
    assert (game.play("Penny, Croft").asked, game.purse) == ((0, "Buy"), (0, 1, 2))
    assert game.zone("discards", 1, viewer=0) == [None, "Croft"]


def test_doomsayer_draws_two_and_hands_out_blights_in_turn_order_while_they_last(table):
    game = table({}, {"hand": "Doomsayer", "deck": "3 Croft"}, {}, piles={"Blight": 1})
    game.play("2 pass, Doomsayer, 2 pass")
    assert (game.zone("hand", 1), game.score(2), game.score(0)) == (["Croft"] * 2, -1, 0)


def test_reeve_tops_decks_with_a_shilling_and_with_a_land_of_the_victims_choice(table):
    game = table({"hand": "Reeve"}, {"hand": "Croft, Hedgerow, Blight, Penny"}).play("Reeve, pass")
    assert game.moves == {"Croft", "Hedgerow"}
    game.play("Hedgerow")
    assert (game.zone("deck", 0, viewer=1), game.zone("deck", 1, viewer=0)) == (["Shilling"], ["Hedgerow"])
    assert game.zone("hand", 1, viewer=0) == [None] * 3


def test_reeve_shows_a_hand_with_no_land(table):
    game = table({"hand": "Reeve"}, {"deck": "5 Penny, 5 Blight"}, shuffled=[1]).play("Reeve, pass")
    assert (game.asked, game.zone("hand", 1, viewer=0)) == ((0, "Buy"), game.zone("hand", 1))


def test_rustler_gains_a_sovereign_and_trashes_a_treasure_of_the_victims_choice(table):
    game = table({"hand": "Rustler"}, {"deck": "Sovereign", "discards": "Shilling"}).play("Rustler, pass")
    assert (game.asked, game.moves) == ((1, "Trash"), {"Sovereign", "Shilling"})
    assert game.zone("aside", 1, viewer=0) == ["Sovereign", "Shilling"]
    assert game.play("Shilling").trashed == ["Shilling"]
    assert game.zone("discards", 0) == game.zone("discards", 1) == ["Sovereign"]


def test_rustler_spares_pennies(table):
    game = table({"hand": "Rustler"}, {"deck": "Penny, Croft"}).play("Rustler, pass")
    assert (game.trashed, game.zone("discards", 1)) == ([], ["Penny", "Croft"])


@pytest.mark.parametrize(
    ("attack", "losses", "zone"),
    [("Press Gang", "2 Croft", "hand"), ("Reeve", "Croft", "hand"), ("Rustler", "Shilling", "deck")],
)
def test_an_attack_reaches_the_others_when_the_first_victim_has_nothing_to_lose(table, attack, losses, zone):
    game = table({"hand": attack}, {"hand": "3 Penny", "deck": "2 Penny"}, FULL, FULL)
    size = len(game.zone(zone, 2))
    game.play(f"{attack}, 3 pass")
    for seat in (2, 3):
        assert game.seat == seat
        assert len(game.play(losses).zone(zone, seat)) < size
    assert game.asked == (0, "Buy")


@pytest.mark.parametrize("attack", ["Press Gang", "Doomsayer", "Reeve", "Rustler"])
def test_a_defence_shelters_only_the_rival_who_shows_it(table, attack):
    game = table({"hand": attack}, DEFENDED, DEFENDED)
    before = [game.zone(zone, 1) for zone in ZONES]
    game.play(f"{attack}, Portcullis, pass")
    while game.seat == 2:
        game.play(min(game.moves))
    assert (game.asked, game.match.view(0)["rules"]) == ((0, "Buy"), [])
    assert [game.zone(zone, 1) for zone in ZONES] == before != [game.zone(zone, 2) for zone in ZONES]


def test_defences_come_before_anything_that_the_attack_does(table):
    game = table({"hand": "Doomsayer", "deck": "2 Croft"}, FULL, DEFENDED).play("Doomsayer, pass")
    assert (game.asked, game.zone("hand"), game.score(1)) == ((2, "Reveal"), [], 2)


def test_an_attack_that_is_played_twice_is_defended_against_each_time(table):
    game = table({"hand": "Encore, Doomsayer"}, DEFENDED).play("Encore, Doomsayer, Portcullis, pass")
    assert game.zone("discards", 1) == ["Blight"]


def test_nobody_can_tell_who_could_have_shown_a_defence(table):
    views = {}
    for seed in range(20):
        victim = {"deck": "Portcullis, 9 Penny"}
        game = table({"hand": "Doomsayer"}, victim, FULL, shuffled=[1], seed=seed).play("Doomsayer")
        could = "Portcullis" in game.moves
        seen = [game.match.view(seat) for seat in (0, 2, None)]
        game.play("2 pass")
        views[could] = seen + [game.match.view(seat) for seat in (0, 2, None)]
        if len(views) == 2:
            break
    assert views[True] == views[False]


def test_a_defence_that_is_shown_is_seen(table):
    game = table({"hand": "Doomsayer"}, {"deck": "Portcullis, 4 Penny"}, shuffled=[1])
    assert "Portcullis" in game.play("Doomsayer, Portcullis").zone("hand", 1, viewer=0)
