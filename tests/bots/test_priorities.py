"""Bots play by priority lists, alike on both executors."""

import enum
from dataclasses import dataclass

import pytest

import feltwork
from feltwork import Card, Deck, Game, Grid, Hand, Pile, Player, TurnOrder
from feltwork.bots.advice import Adviser
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.imagining import Imagination
from feltwork.model.keys import PASS

from .market import Market

BIG_MONEY = "[Buy]\nShire\nParish if Shire <= 4\nCroft if Shire <= 2\nGold\nShilling\npass"
SURVEYOR = "[Play]\nSurveyor\n" + BIG_MONEY.replace(
    "Shilling", "Surveyor if coins == 4 and my Surveyor < 1\nShilling"
)


@pytest.fixture
def listed(tmp_path):
    """Writes a list, and gives its path."""

    def write(text):
        path = tmp_path / f"list{len(list(tmp_path.iterdir()))}.txt"
        path.write_text(f"priorities 1\n{text}\n", encoding="utf-8")
        return str(path)

    return write


def runner_of(rules, names, executor):
    return Runner(Configuration(rules), [parse_bot(name, rules) for name in names], executor)


def agreed(rules, names, games):
    """Plays on both executors, and gives the native runner."""
    runner = runner_of(rules, names, "native")
    native, interpreter = runner.worker(), runner_of(rules, names, "interpreter").worker()
    batch = native.play(5, 0, games)
    assert (len(batch), batch) == (games, interpreter.play(5, 0, games))
    assert native.moves == interpreter.moves
    return runner


def test_a_better_list_wins_and_nothing_is_imagined(listed, natively):
    names = [listed(BIG_MONEY), listed(SURVEYOR)]
    runner = agreed(Market, names, 3)
    assert runner.note is None
    assert Imagination not in runner.blueprint.program.layout.numbers
    wins = natively(Market, names, 500).wins
    assert wins[1] > wins[0] + 0.1


def test_an_edit_to_a_list_compiles_to_the_same_code(listed):
    texts = (BIG_MONEY, "Gold if turn + sales > hand and Penny in hand > 2")
    first, second = (runner_of(Market, [listed(text), "random"], "native") for text in texts)
    assert first.blueprint.program.module.text == second.blueprint.program.module.text


class Colour(enum.Enum):
    DEEP_RED = enum.auto()
    BLUE = enum.auto()


@dataclass(frozen=True)
class Bid:
    count: int
    colour: Colour


@dataclass(frozen=True)
class Challenge:
    pass


class Holder(Player):
    hand: Hand[Card]
    coins: int = 3


class Pet(Card):
    pass


class Survey(Game):
    """Asks the first player one question of each kind."""

    order: TurnOrder[Holder]
    deck: Deck[Card]
    stalls: dict[str, Pile[Card]]
    board: Grid[int]
    coins: int = 50
    rate: float = 0.5

    def setup(self):
        self.order = TurnOrder([Holder("Ann"), Holder("Bo")])
        for name in ("Ace", "King", "King", "What if"):
            self.order[0].hand.add(Card(name))
        self.order[0].hand.add(Pet("Rex", tags="beast"))
        self.order[1].hand.add(Card("Jack"))
        self.order[1].coins = 8
        self.deck = Deck([Card("Ace", tags="high"), Card("Two"), Card("Three")])
        self.stalls = {"fish": Pile([Card("Cod"), Card("Eel")]), "fruit": Pile()}
        self.board = Grid(3, 3, 0)

    def begin(self):
        self.deck.shuffle()

    def turn(self):
        player = self.order[0]
        self.choose(player, range(20), f"Number under {self.coins}")
        self.confirm(player, "Sure?")
        self.choose(player, ("left", "right", "straight on"), "Way")
        self.choose(
            player, (Colour.BLUE, Colour.DEEP_RED), "Name a colour" if self.coins else "Call a colour"
        )
        self.choose(player, self.order, "Who")
        self.choose(player, self.board.points, "Where")
        self.choose_or_pass(player, player.hand, "Card")
        self.choose(player, [(card, other) for card in player.hand for other in self.order], "Give")
        calls: list[Bid | Challenge] = [Bid(1, Colour.BLUE), Bid(2, Colour.BLUE), Challenge()]
        self.choose(player, calls, "Call")
        self.choose(player, self.deck, "Blind")
        self.choose_together(self.order, lambda _: (1, 2, 3), "Together")
        self.tie()


ANSWERS = """\
[number]\n7\n[Sure]\nno\n[Way]\nStraight  on\n[Name]\ndeep red\n[Who]\nBo\n[Where]\nc2\n[Card]\nWhat if
[Give]\nKing, Bo\n[Call]\nbid 2, blue\n[Together]\n2 if rival's coins > 4 and Bo.hand == 1"""


def seen(path, question, seeds=12):
    """The moves that a list makes at one of the survey's questions."""
    match = feltwork.start(Survey, seed=1)
    for _ in range(question):
        match.play_move(0, match.legal_moves(0)[0])
    halt = match.position._halt
    worker = Runner(match._configuration, [parse_bot(path, Survey)] * 2, "interpreter", "advice").worker()
    keys = {worker.move(halt.snapshot, halt.script, 0, seed) for seed in range(seeds)}
    return {halt.prompts[0].moves[halt.prompts[0].question.keys.index(key)] for key in keys}


def test_every_kind_of_option_can_be_named(listed):
    path = listed(ANSWERS)
    made = [move for question in (*range(9), 10) for move in seen(path, question, seeds=3)]
    assert made == ["7", "no", "straight on", "deep red", "Bo", "c2", "What if", "King,Bo", "bid 2,blue", "2"]
    assert agreed(Survey, [path, "random"], 5).note is None


def test_a_card_or_a_class_stands_for_all_the_options_that_hold_it(listed):
    assert seen(listed("Ace"), 7) == {"Ace,Ann", "Ace,Bo"}
    assert seen(listed("bid"), 8) == {"bid 1,blue", "bid 2,blue"}


def test_a_tag_or_a_class_stands_for_the_cards_in_sight_that_have_it(listed):
    assert seen(listed("beast"), 6) == seen(listed("pet"), 6) == {"Rex"}
    assert len(seen(listed("high"), 9)) == 3


def test_any_is_every_move_but_passing(listed):
    assert seen(listed("any\npass"), 6, seeds=40) == {"Ace", "King", "What if", "Rex"}


def test_a_move_of_another_kind_with_the_same_key_is_not_taken(listed):
    assert len(seen(listed("yes\nblue\nBo"), 0)) > 3


def test_a_face_down_card_cannot_be_picked_by_name(listed):
    assert len(seen(listed("Ace"), 9)) == 3


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("coins == 3", True),
        ("my coins + rate = 3.5", True),
        ("turn > 1", False),
        ("hand - deck != 2", False),
        ("fish ≥ 2 and fruit < 1", True),
        ("fish > 2 and fruit < 1", False),
        ("King in hand == 2 and Eel in fish == 1", True),
        ("my Ace + my Two == 1", True),
        ("my What if > -1", True),
        ("beast in hand + my Pet == 2", True),
        ("Bo.coins == 8 and rival's coins > Ann's coins and rival.hand == 1", True),
        ("Jack in rival's hand + Bo's Jack == 2", True),
    ],
)
def test_a_line_is_played_only_if_its_conditions_hold(listed, condition, holds):
    assert seen(listed(f"1 if {condition}\n2"), 0, seeds=1) == {"1" if holds else "2"}


def test_a_rivals_unseen_card_is_not_counted(listed):
    path = listed("bet if King in rival's hand + rival's King > 0\ncheck")
    match = feltwork.start("kuhn-poker", seed=1, scenario={"players": {1: {"hand": ["King"]}}})
    halt, configuration = match.position._halt, match._configuration
    worker = Runner(
        configuration, [parse_bot(path, configuration.rules)] * 2, "interpreter", "advice"
    ).worker()
    key = worker.move(halt.snapshot, halt.script, 0, 1)
    assert halt.prompts[0].moves[halt.prompts[0].question.keys.index(key)] == "check"


class Calling(Game):
    order: TurnOrder[Player]

    def setup(self):
        self.order = TurnOrder([Player("Ann"), Player("Bo")])

    def turn(self):
        for player in self.order:
            player.score += self.choose(player, (1, 2, 3), f"{player}, pick")
        self.end_by_score()


class Bidding(Calling):
    def turn(self):
        for _ in range(2):
            for player, bid in zip(
                self.order, self.choose_together(self.order, lambda _: (1, 2, 3)), strict=True
            ):
                player.score += bid
        self.end_by_score()


@pytest.mark.parametrize("seat", [0, 1])
def test_a_list_shares_a_round_with_a_search(listed, seat):
    names = ["mcts:100", "mcts:100"]
    names[seat] = listed("3 if score == 0\n2")
    assert agreed(Bidding, names, 1).worker().play(1, 0, 1).scores[seat] == 5


class Ordering(Calling):
    def turn(self):
        for player, verb in zip(self.order, ("Raise", "Lower"), strict=True):
            player.score += self.choose(player, (1, 2, 3), f"{verb} it")
        self.end_by_score()


def test_the_interpreter_plays_where_a_section_needs_a_first_word_that_is_built(listed):
    runner = agreed(Ordering, [listed("[Raise]\n3\n[Lower]\n1")] * 2, 4)
    assert list(runner.worker().play(1, 0, 4).scores) == [3, 1] * 4
    runner = agreed(Calling, [listed("[Ann]\n3\n[Bo]\n1")] * 2, 2)
    assert list(runner.worker().play(1, 0, 1).scores) == [3, 1]
    assert "first word" in runner.note
    assert agreed(Calling, [listed("3\n[Bo]\n1")] * 2, 2).note is None


def test_a_list_counts_the_cards_that_it_knows_its_deck_to_hold(listed):
    path = listed("[Buy]\nShilling if my Shilling < 3\npass")
    runner = agreed(Market, [path, listed("pass")], 1)
    worker = runner.worker()
    worker.play(1, 0, 1)
    assert sum(key != PASS for key in worker.moves) == 3
    match = feltwork.start(Market, seed=1)
    adviser, bought = Adviser(match._configuration, path), []
    for _ in range(80):
        (seat,) = match.next_to_play()
        move = "pass" if seat else adviser.move(match, seat, seed=1)
        bought += [move] * (move != "pass")
        match.play_move(seat, move)
    assert bought == ["Shilling"] * 3
    assert (runner.note, adviser.note) == (None, None)


class Dealt(Survey):
    """The rival holds one of the deck's three cards."""

    def begin(self):
        self.deck.shuffle()
        self.order[1].hand.add(self.deck.draw())


def test_a_list_counts_no_card_that_its_seat_cannot_place(listed):
    bots = [parse_bot(listed("1 if Two in deck > 0\n2"), Dealt)] * 2
    worker = Runner(Configuration(Dealt), bots, "interpreter").worker()
    firsts = set()
    for number in range(12):
        worker.play(1, number, 1)
        firsts.add(worker.moves[0])
    assert firsts == {2}
    assert seen(listed("1 if Two in deck > 0\n2"), 0, seeds=1) == {"1"}
