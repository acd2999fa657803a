"""Kingdom's set-up, turn and ending, what its players know, and that it compiles."""

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.games.kingdom import Kingdom
from feltwork.games.kingdom.market import BASICS, FIRST_MARKET

RICH = {"hand": "3 Sovereign"}


def supply(**options):
    view = feltwork.start("kingdom", **options).view(None)
    return {name: pile["count"] for name, pile in view["state"]["supply"]["entries"]}


@pytest.mark.parametrize(
    ("players", "pennies", "lands", "blights"), [(2, 46, 8, 10), (3, 39, 12, 20), (4, 32, 12, 30)]
)
def test_piles_depend_on_the_number_of_players(players, pennies, lands, blights):
    piles = supply(players=players, market="hedgerow, press gang", seed=1)
    assert [piles.pop(name) for name in BASICS] == [pennies, 40, 30, lands, lands, lands, blights]
    assert (piles.pop("Hedgerow"), "Press Gang" in piles, list(piles.values())) == (lands, True, [10] * 9)


def test_the_market_is_the_first_one_unless_it_is_random():
    assert list(supply(seed=1)) == [*BASICS, *FIRST_MARKET.split(",")]
    one, other = (supply(market="random", seed=seed) for seed in (1, 2))
    assert len(one) == len(other) == 17
    assert one.keys() != other.keys()


@pytest.mark.parametrize(
    ("market", "message"),
    [
        ("Surveyer", "Did you mean 'Surveyor'"),
        ("Penny", "cannot have 'Penny'"),
        ("Reeve,reeve", "Reeve twice"),
        (f"{FIRST_MARKET},Reeve", "11 piles"),
    ],
)
def test_a_market_that_cannot_be_laid_out_is_refused(market, message):
    with pytest.raises(feltwork.FeltworkError, match=message):
        feltwork.start("kingdom", market=market)


def test_a_view_says_what_the_players_own_deck_holds_but_not_in_what_order():
    match = feltwork.start("kingdom", seed=1)
    for owned in ({"Penny": 7, "Croft": 3}, {"Penny": 7, "Croft": 3, "Blight": 2}):
        zones = match.view(0)["players"][0]["fields"]
        for card in zones["hand"]["cards"]:
            owned[card["name"]] -= 1
        assert zones["deck"]["holds"] == {name: count for name, count in owned.items() if count}
        assert {card["kind"] for card in zones["deck"]["cards"]} == {"back"}
        for seat in (0, 1, 0, 1):
            match.play_move(seat, "pass")
            match.play_move(seat, "Blight")


def test_rivals_see_the_same_whether_or_not_an_action_was_held_back(table):
    views = {}
    for seed in range(20):
        game = table({"deck": "Joiner, 9 Croft"}, shuffled=[0], seed=seed)
        held = "Joiner" in game.moves
        views[held] = [game.match.view(1), game.play("pass").match.view(1)]
        if len(views) == 2:
            break
    assert views[True] == views[False]


def test_rivals_do_not_see_the_cards_that_were_left_in_a_hand(table):
    game = table({"deck": "5 Penny, 3 Croft, 2 Joiner"}, shuffled=[0]).play("2 pass")
    assert set(game.zone("discards", viewer=1)) == {None, "Penny"}


def test_a_turn_is_one_action_then_a_purchase_for_each_buy_then_a_new_hand(table):
    game = table({"hand": "Moot Hall, Joiner, 2 Sovereign", "deck": "4 Croft, 5 Penny"}).play("Moot Hall")
    assert (game.asked, "Sovereign" in game.moves, "Shire" in game.moves) == ((0, "Buy"), True, False)
    assert game.play("Surveyor").moves == {"Penny", "Blight", "Croft", "Winnower", "Portcullis", "pass"}
    assert (game.play("Croft").asked, game.zone("hand"), game.score()) == ((1, "Play"), ["Penny"] * 5, 5)
    assert (game.zone("played"), len(game.zone("discards"))) == ([], 10)


def test_discards_are_shuffled_only_when_a_card_is_wanted_from_an_empty_deck(table):
    ruler = {"hand": "Alehouse, Surveyor", "deck": "Shire", "discards": "2 Croft"}
    game = table(ruler).play("Alehouse")
    assert game.zone("discards") == ["Croft"] * 2
    assert game.play("Surveyor").zone("hand") == ["Shire", "Croft", "Croft"]


def test_the_game_ends_after_the_turn_in_which_the_last_shire_goes(table):
    game = table({"hand": "Maypole, 2 Sovereign"}, piles={"Shire": 1}).play("Maypole, pass, Shire")
    assert game.match.result is None
    result = game.play("Blight").match.result
    assert (result.winners, result.scores, result.reason) == ([0], [5, 0], "the Shire pile ran out")


@pytest.mark.parametrize(("bought", "over"), [("Joiner", True), ("Penny", False)])
def test_the_game_ends_when_three_piles_are_empty(table, bought, over):
    game = table(RICH, piles={"Blight": 0, "Croft": 0, "Joiner": 1}).play(f"pass, {bought}")
    assert (game.match.result is not None) == over


def test_among_equal_scores_fewer_turns_win_and_equal_turns_tie(table):
    first, second = ({"deck": "Shire"}, RICH), (RICH, {"deck": "Shire"})
    assert table(*second, piles={"Shire": 1}).play("pass, Shire").match.result.winners == [1]
    assert table(*first, {}, piles={"Shire": 1}).play("3 pass, Shire").match.result.winners == [0, 1]


def test_a_ruler_who_resigns_takes_no_turn_is_not_attacked_and_cannot_win(table):
    game = table({}, {"deck": "3 Shire"}, {"hand": "Doomsayer, 3 Sovereign"}, piles={"Shire": 1})
    game.match.play_move(1, "resign")
    result = game.play("2 pass, Doomsayer, pass, Shire").match.result
    assert (result.winners, result.scores) == ([2], [-1, 18, 6])


class Audited(Kingdom):
    def turn(self):
        assert not self.rules
        assert not any(ruler.played or ruler.aside for ruler in self.rulers)
        super().turn()


def test_random_games_with_every_card_end_and_are_the_same_on_both_executors():
    configuration = Configuration(Audited, {"players": 3, "market": "random"})
    native = Runner(configuration, executor="native")
    batch = native.worker().play(1, 0, 1000)
    assert (batch.fault, native.note, any(batch.rows[2::5])) == (None, None, False)
    assert max(batch.rows[3::5]) < 400
    interpreted = Runner(configuration, executor="interpreter").worker().play(1, 0, 10)
    assert (interpreted.rows, interpreted.scores) == (batch.rows[:50], batch.scores[:30])


def test_the_list_with_attacks_beats_plain_money():
    bots = [parse_bot(name, Kingdom) for name in ("big-money", "press-gang")]
    batch = Runner(Configuration(Kingdom), bots, executor="interpreter").worker().play(1, 0, 3)
    assert list(batch.rows[::5]) == [0b10] * 3
