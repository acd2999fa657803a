"""Goofspiel's sealed bids and prizes."""

import feltwork


def prize(match):
    return match.view(None)["state"]["prizes"]["cards"][-1]["fields"]["value"]


def test_a_bid_is_secret_until_all_are_in():
    opening = feltwork.start("goofspiel", seed=1).position
    assert opening.next_to_play() == [0, 1]
    low, high = opening.after(0, "1"), opening.after(0, "13")
    assert low.view(1) == high.view(1)
    assert low.view(None) == high.view(None)
    assert low.after(1, "5").view(1) != high.after(1, "5").view(1)


def test_the_highest_bid_takes_the_prize_and_a_tie_discards_it():
    match, prizes = feltwork.start("goofspiel", seed=2, players=3, cards=3), []
    for bids in ("331", "112", "223"):
        prizes.append(prize(match))
        for seat, bid in enumerate(bids):
            match.play_move(seat, bid)
    assert sorted(prizes) == [1, 2, 3]
    assert match.result.scores == [0, 0, prizes[1] + prizes[2]]
    assert match.result.winners == [2]


def test_each_card_is_bid_once_and_equal_bids_draw():
    match = feltwork.start("goofspiel", seed=3)
    for bid in range(1, 14):
        assert match.legal_moves(1) == [str(value) for value in range(bid, 14)]
        match.play_move(1, str(bid))
        match.play_move(0, str(bid))
    assert (match.result.tied, match.result.scores) == (True, [0, 0])


def test_prizes_come_in_a_random_order():
    assert {prize(feltwork.start("goofspiel", seed=seed, cards=4)) for seed in range(30)} == {1, 2, 3, 4}
