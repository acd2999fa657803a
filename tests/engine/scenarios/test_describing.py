"""A description says only what matters, and the rest is as `begin()` leaves it."""

import enum
from collections import Counter

import pytest

import feltwork
from feltwork import Card, Deck, Die, FeltworkError, Game, Grid, Hand, Pile, Player, Point, Secret, TurnOrder
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules
from feltwork.engine.match import Match
from feltwork.engine.position import first_table
from feltwork.formats.records import from_record, to_record


def deals(game, scenario, count=30):
    """The game in each of some deals, before its first turn. No card is ever lost or doubled."""
    configuration = Configuration(find_rules(game), {}, scenario)
    for seed in range(count):
        table = first_table(configuration, seed)
        zones = {card._zone for card in table.cards} - {None}
        assert all(card._zone is zone for zone in zones for card in zone)
        assert sum(map(len, zones)) == sum(card._zone is not None for card in table.cards)
        yield table.game


def names(cards):
    return [card.name for card in cards]


CRUNCH = {
    "turn": 1,
    "players": {0: {"hand": ["Ollie", "Laser Flip", "?"]}, 1: {"score": 12}},
    "state": {"deck": {"top": ["Kickflip", "?", "Impossible"]}},
}


def test_named_cards_are_placed_and_the_rest_varies():
    games = list(deals("tricks", CRUNCH))
    for game in games:
        first, second = game.skaters
        assert names(first.hand)[:2] == ["Ollie", "Laser Flip"]
        assert (len(first.hand), len(second.hand), second.score) == (3, 3, 12)
        assert (game.deck[-1].name, game.deck[-3].name) == ("Kickflip", "Impossible")
        assert game.skaters.current is second
    assert len({game.skaters[0].hand[2].name for game in games}) > 5
    assert len({tuple(names(game.skaters[1].hand)) for game in games}) > 25


def test_the_other_cards_are_equally_likely():
    games = deals("kuhn-poker", {"players": {0: {"hand": ["King"]}}}, 600)
    counts = Counter(game.gamblers[1].hand.top.name for game in games)
    assert set(counts) == {"Jack", "Queen"}
    assert 255 < counts["Jack"] < 345


@pytest.mark.parametrize(
    ("hand", "size"),
    [
        ([], 0),
        ([{"card": "?", "copies": 7}], 7),
        ({"holds": ["Ollie"]}, 3),
        ({"holds": "Ollie", "count": 5}, 5),
    ],
)
def test_a_hand_gives_to_the_deck_or_takes_from_it(hand, size):
    for game in deals("tricks", {"players": {0: {"hand": hand}}}, 10):
        assert [len(skater.hand) for skater in game.skaters] == [size, 3]
        assert not game.discards


def test_rest_says_where_cards_go_when_their_deck_is_full():
    for game in deals("tricks", {"state": {"deck": {"cards": ["Ollie", "?"], "rest": "discards"}}}, 10):
        assert (len(game.deck), game.deck[0].name, [len(each.hand) for each in game.skaters]) == (
            2,
            "Ollie",
            [3, 3],
        )
        assert len(game.discards) > 30


def test_a_stacked_deck_is_known_only_to_those_named():
    def top(known_to, seat):
        deck = {"top": ["Ollie", {"card": "Kickflip", "known_to": known_to}, "Manual"]}
        cards = feltwork.start("tricks", seed=1, scenario={"state": {"deck": deck}}).view(seat)["state"][
            "deck"
        ]
        return [card.get("name") for card in cards["cards"] if card["kind"] == "card"]

    assert top([], 0) == top([1], 0) == top([1], None) == []
    assert top([1], 1) == top("everyone", None) == ["Kickflip"]


def test_nothing_shows_of_the_deal_that_was_overruled():
    scenario = {"players": {0: {"hand": ["King"]}}}
    views = [feltwork.start("kuhn-poker", seed=seed, scenario=scenario).view(0) for seed in range(12)]
    assert all(view == views[0] for view in views)
    assert views[0]["log"] == []


def stack(game):
    game.deck.add(game.skaters[1].hand.top)
    game.peek(game.skaters[0], game.deck[0])
    game.skaters[1].score = 12
    game.skaters.advance()


def test_a_function_arranges_with_the_ordinary_api():
    table = first_table(Configuration(find_rules("tricks"), {}, stack), 1)
    assert (table.game.deck.top._seen, table.game.deck[0]._seen) == (0, 1)
    assert feltwork.start("tricks", scenario=stack).next_to_play() == [1]


@pytest.mark.parametrize("scenario", [CRUNCH, stack, {"options": {"goal": 3}}])
def test_a_record_replays_without_its_scenario(scenario, play_on):
    match = play_on(feltwork.start("tricks", seed=4, scenario=scenario, goal=15), 200)
    replayed = from_record(to_record(match))
    assert replayed.history == match.history
    assert replayed.view(0) == match.view(0)


def test_given_options_override_the_scenarios():
    match = feltwork.start("tricks", scenario={"options": {"goal": 3, "players": 3}}, goal=7)
    assert (match.num_players, match.options["goal"]) == (3, 7)


@pytest.mark.parametrize(
    "board",
    [["X X .", "O O .", ". . ."], "xx.\noo.\n???", {"a3": "X", "b3": 0, "a2": "O", "b2": "O"}],
)
def test_a_grid_is_rows_or_squares(board):
    match = feltwork.start("tic-tac-toe", scenario={"state": {"board": board}})
    match.play_move(0, "c3")
    assert match.result.winners == [0]


class Suit(enum.Enum):
    CUPS = 1
    COINS = 2


class Pip(Card):
    suit: Suit


class Money(Card):
    pass


class Trader(Player):
    hand: Hand[Card]
    purse: Deck[Card]
    bid: Secret[int]


class Bazaar(Game):
    """Deals in most of the ways that games do."""

    order: TurnOrder[Trader]
    stock: Deck[Pip]
    mint: Pile[Money]
    shown: Pile[Pip]
    burnt: Pip | None = None
    trump: Suit | None = None
    prices: dict[Suit, int]
    pawn: Point = Point(0, 0)
    dice: list[Die[int]]

    def setup(self):
        self.order = TurnOrder(Trader(name, bid=Secret(range(4))) for name in ("Ann", "Bo"))
        self.stock = Deck([Pip(name, suit=suit) for name in ("One", "Two", "Three") for suit in Suit])
        self.mint = Pile([Money(name) for name in ["Gold"] * 3 + ["Tin"] * 6 + ["Lead"] * 2])
        self.dice = [Die(6), Die(6)]
        self.tally = 0

    def begin(self):
        self.stock.shuffle()
        self.burnt = self.stock.draw()
        self.field = Grid(2, 1, 0)
        self.shown = Pile()
        self.shown.add(self.stock.draw(), face_down=True)
        for trader in self.order:
            for name in ("Tin", "Tin", "Tin", "Lead"):
                trader.purse.add(next(card for card in self.mint if card.name == name))
            trader.purse.shuffle()
            trader.purse.deal([trader.hand], 2)
        self.trump = self.choose(self.order[0], list(Suit))

    def turn(self):
        self.confirm(self.order.current)
        self.win(self.order.current)


def test_a_card_is_replaced_from_where_it_was_dealt():
    two = {"card": "Two", "suit": "cups"}
    scenario = {"players": {"Ann": {"hand": ["Gold", "Lead", two]}}}
    for game in deals(Bazaar, scenario):
        ann, bo = game.order
        assert names(ann.hand) == ["Gold", "Lead", "Two"]
        assert (names(ann.purse), names(game.mint)) == (["Tin"] * 3, ["Gold"] * 2)
        assert sorted(names([*bo.hand, *bo.purse])) == ["Lead", "Tin", "Tin", "Tin"]
        assert (game.burnt._zone, game.burnt._seen, len(game.shown), len(game.stock)) == (None, 0, 1, 3)


FIELDS = {
    "trump": "none",
    "prices": {"coins": 4},
    "pawn": "b3",
    "dice": ["?", 5],
    "tally": 7,
    "field": ["3 4"],
    "order": "Bo",
    "tags": ["open"],
    "properties": {"weather": "wet"},
}


def test_fields_are_read_by_their_types():
    (game,) = deals(Bazaar, {"state": FIELDS}, 1)
    assert (game.trump, game.prices, game.pawn, game.tally) == (None, {Suit.COINS: 4}, Point(1, 2), 7)
    assert (game.dice[1].value, game.field.cells, game.order.current.name) == (5, [3, 4], "Bo")
    assert (game.has_tag("open"), game.get_property("weather")) == (True, "wet")


def test_a_secret_is_known_to_its_owner_and_to_those_named():
    (game,) = deals(Bazaar, {"players": {0: {"bid": 2}, 1: {"bid": {"value": 3, "known_to": [0]}}}}, 1)
    assert [(trader.bid.value, trader.bid._seen) for trader in game.order] == [(2, 0b01), (3, 0b11)]


@pytest.mark.parametrize("turns", [{}, {"face_up": True, "tapped": True}])
def test_a_card_lies_as_the_one_that_it_replaces_unless_told_otherwise(turns):
    for game in deals(Bazaar, {"state": {"shown": [{"card": "One", "suit": "cups", **turns}]}}, 5):
        assert game.shown.top.face_up == game.shown.top.tapped == bool(game.shown.top._seen) == bool(turns)


def test_memories_start_afresh_but_keep_unrelated_decks_apart():
    table = first_table(Configuration(Bazaar, {}, {"players": {0: {"hand": ["Gold"]}}}), 1)
    ann, names = table.game.order[0], {card._face: card.name for card in table.cards}
    memory = table.memories[1]
    assert memory.surely_in([ann.hand]) == []
    known = sorted(names[face] for face in memory.surely_in([ann.hand, ann.purse]))
    assert known == ["Gold", "Lead", "Tin", "Tin", "Tin"]


def test_decisions_in_begin_are_made_at_random():
    assert {game.trump for game in deals(Bazaar, {})} == set(Suit)
    assert Match(Configuration(Bazaar, {}, {})).round == 0


def test_all_of_it_compiles():
    from feltwork.playtest import playtest

    scenario = {
        "state": FIELDS,
        "players": {0: {"hand": [{"card": "Two", "suit": "cups"}], "bid": {"value": 1, "known_to": 1}}},
    }
    assert playtest(Bazaar, 50, bots="greedy", scenario=scenario, executor="native").as_json()["note"] is None


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        (
            {"state": {"trumps": "cups"}},
            "at state.trumps: Bazaar has no field 'trumps'. Did you mean 'trump'",
        ),
        ({"state": {"trump": "cup"}}, "one of cups, coins, not 'cup'. Did you mean 'cups'"),
        ({"state": {"tally": "7"}}, "at state.tally: it should be a whole number, not '7'"),
        ({"state": {"dice": [7, 1]}}, r"state.dice\[0\]: it should be one of 1, 2, 3, 4, 5, 6, not 7"),
        ({"state": {"tally": None}}, "it should be of the type int, not NoneType"),
        ({"state": {"burnt": {"is": "Pip"}}}, "makes new entities"),
        ({"state": {"dice": [1]}}, "it should have 2 items"),
        ({"state": {"field": ["1 2 3"]}}, "this row should have 2 squares, not 3"),
        ({"state": {"turn": 1}}, r"Move the line above the first \[section\]"),
        ({"state": {"stock": {"top": ["Gold"]}}}, "holds cards of the class Pip"),
        ({"state": {"stock": {"top": ["Two"]}}}, "several different cards fit.*suit = "),
        ({"state": {"stock": {"tpo": []}}}, "Did you mean 'top'"),
        ({"state": {"stock": []}}, "nowhere to go"),
        ({"state": {"stock": {"cards": [], "rest": "shwn"}}}, "no zone 'shwn'. Did you mean 'shown'"),
        (
            {"players": {0: {"hand": ["Glod"]}}},
            r"players.0.hand\[0\]: there is no card 'Glod'. Did you mean 'Gold'",
        ),
        ({"players": {0: {"hand": ["Gold"] * 4}}}, "has 3 copies of Gold, and this makes 4"),
        ({"players": {0: {"hand": ["?"] * 9}}}, "too few cards"),
        ({"players": {2: {}}}, r"no player 2. The players are 0 \(Ann\), 1 \(Bo\)"),
        ({"turn": "Anne"}, "Did you mean 'Ann'"),
        ({"plyers": {}}, "Did you mean 'players'"),
        ({"options": {"goal": 1}}, "at options: Bazaar has no option 'goal'"),
        ({"game": "pig"}, "a scenario of 'pig', not of 'Bazaar'"),
        ({"rules_version": 2}, "version 2 of the rules, but these are version 1"),
        ({"version": 2, "novelty": 1}, "version 2 of the format.*Upgrade"),
        (7, "a file's path, a dict or a function"),
    ],
)
def test_a_mistake_is_named_with_its_place(scenario, message):
    with pytest.raises(FeltworkError, match=message):
        feltwork.start(Bazaar, scenario=scenario)
