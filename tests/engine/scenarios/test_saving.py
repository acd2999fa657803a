"""Any position can be saved, and loads as an equal one."""

from __future__ import annotations

import enum
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import pytest

import feltwork
from feltwork import (
    Card,
    Deck,
    Die,
    Entity,
    FeltworkError,
    Game,
    Grid,
    Hand,
    Pile,
    Player,
    Point,
    Rule,
    Secret,
    TurnOrder,
)
from feltwork.engine.loading import builtin_names
from feltwork.formats.records import from_record, to_record


@pytest.mark.parametrize("game", builtin_names())
def test_every_game_loads_as_it_was_saved(game, reload, play_on, small, sample):
    match = feltwork.start(game, seed=3, **small(game))
    for moves in sample((1, 24), (0, 1, 4, 20)):
        loaded = reload(play_on(match, moves, seed=moves))
        assert loaded.round == match.round
    play_on(loaded, 10)
    assert from_record(to_record(loaded)).position == loaded.position


class Mood(enum.Enum):
    NONE = 1
    VERY_GLAD = 2


class Bid(NamedTuple):
    amount: int
    by: Player | None = None


@dataclass(frozen=True)
class Link:
    earlier: Link | None
    number: int


class Ledger:
    def __init__(self):
        self.lines = []


class Beast(Card):
    strength: int = 1
    wounds: int = 0


class Charm(Entity):
    target: Beast | None = None


class Curse(Rule["Menagerie"]):
    victim: Player

    def effect(self):
        self.victim.score -= 1


class Keeper(Player):
    hand: Hand[Beast]
    favourite: Beast | None = None


class Menagerie(Game):
    """Keeps one of everything that a field can hold."""

    order: TurnOrder[Keeper]
    deck: Deck[Beast]
    pens: list[Pile[Beast]]
    board: Grid[Beast | None]
    mood: Mood | None = None
    bids: list[Bid]
    visits: dict[Point, int]
    chain: Link | None = None
    either: int | str = 0
    word: str | None = "none"
    held: Beast | None = None
    halves: int = 0

    def setup(self):
        self.order = TurnOrder([Keeper(), Keeper("none")])
        self.deck = Deck([Beast(name, strength=2) for name in ("Ox", "Ox", "Emu", 'Yak "é"') * 3])
        self.board = Grid(2, 2, None)
        self.words = Grid(2, 1, "")
        self.die = Die(["hit", "none"])
        self.ledger = Ledger()
        self.alias = self.ledger.lines
        self.lookup = {"function": len, "fraction": Fraction(1, 3)}
        self.doomed = 1
        self.cup = Secret(range(1, 7))

    def begin(self):
        self.deck.shuffle()
        self.deck.deal([keeper.hand for keeper in self.order], 2)
        del self.doomed

    def turn(self):
        keeper, rival = self.order.current, self.order.next
        self.die.roll()
        beast = self.choose(keeper, keeper.hand)
        beast.wounds += 1
        self.pens.append(Pile([beast]))
        cub = Beast("Cub", strength=len(self.pens))
        cub.attach(Charm(target=beast))
        keeper.hand.add(cub)
        keeper.favourite = self.board[0, 1] = beast
        self.peek(rival, self.deck[0])
        self.held = self.held or self.deck.draw()
        self.mood = Mood.NONE if self.mood is None else Mood.VERY_GLAD
        self.bids.append(Bid(len(self.bids), keeper))
        self.visits[Point(len(self.bids), 0)] = 2**70
        for number in range(80):
            self.chain = Link(self.chain, number)
        self.either, self.word, self.halves = "3", None, 0.5
        self.words[0, 0] = "two words"
        self.alias.append((keeper, {1, 2}, frozenset({Mood.NONE}), {"is": 1}, {3: float("inf")}))
        self.odd = [
            Counter("aab"),
            defaultdict(list, a=[1]),
            deque([1], 3),
            range(4),
            b"ab",
            {cub},
            "a\nb\x1b",
        ]
        keeper.hand, rival.hand = rival.hand, keeper.hand
        cub.add_tag("young")
        rival.set_property("grudge", (beast, 2))
        self.rules.push(Curse(victim=rival))
        self.cup.roll()
        self.hint(self.cup, lambda value: value % 2, to=keeper)
        beast.flip()
        self.confirm(rival)
        self.order.advance()


def test_whatever_play_makes_or_changes_is_saved(reload, play_on):
    match = feltwork.start(Menagerie, seed=1)
    for _ in range(7):
        loaded = reload(play_on(match, 1))
    game = loaded.position._halt.table.game
    assert game.alias is game.ledger.lines
    assert game.odd[2].maxlen == 3
    reload(play_on(loaded, 3))


def test_a_value_that_cannot_be_saved_is_named(tmp_path):
    class Exact(Game):
        def setup(self):
            self.player = Player()

        def begin(self):
            self.share = Fraction(1, 3)

        def turn(self):
            self.confirm(self.player)

    with pytest.raises(FeltworkError, match=r"at state\.share: a Fraction cannot be saved"):
        feltwork.start(Exact).save_scenario(tmp_path / "exact.toml")


def rolling(seed=5):
    """Pig in mid-turn, two rolls in."""
    match = feltwork.start("pig", seed=seed, sides=100, goal=10_000)
    match.play_move(0, "roll")
    match.play_move(0, "roll")
    return match


def test_a_turn_repeats_its_own_rolls_and_then_chance_varies(reload):
    coming = set()
    for seed in range(5):
        loaded = reload(rolling(), seed)
        loaded.play_move(0, "roll")
        coming.add(loaded.view(0)["state"]["die"]["value"])
    assert len(coming) > 3


def test_a_loaded_turn_can_be_played_on_and_saved_again(reload):
    match = rolling()
    for seed in range(3):
        match = reload(match, seed)
        match.play_move(0, "roll")
    assert reload(match).round == 5


def test_the_seed_is_saved_only_if_the_turn_has_used_chance(reload):
    reload(feltwork.start("tricks", seed=123456789))
    assert "123456789" not in reload.path.read_text()


def test_staged_moves_and_departures_are_kept(reload):
    match = feltwork.start("goofspiel", seed=1, players=4)
    match.play_move(3, "resign")
    match.play_move(1, "5")
    loaded = reload(match)
    assert loaded.next_to_play() == [0, 2]
    for seat in (0, 1):
        loaded.play_move(seat, "timeout")
    assert reload(loaded).result.winners == [2]


def test_what_a_seat_remembers_is_kept(reload, play_on):
    match = play_on(feltwork.start(Menagerie, seed=1), 4)
    for saved, loaded in zip(
        match.position._halt.table.memories, reload(match).position._halt.table.memories, strict=True
    ):
        assert saved.copies
        assert vars(saved) == vars(loaded)


def test_memories_give_way_to_cards_that_were_moved_by_hand(tmp_path):
    path = edited(tmp_path, '["King"]', '["Ace"]')
    path.write_text(path.read_text().replace('["Queen"]', '["King"]').replace('["Ace"]', '["Queen"]'))
    described = feltwork.start(
        "kuhn-poker", scenario={"players": {0: {"hand": ["Queen"]}, 1: {"hand": ["Jack"]}}}
    )
    assert feltwork.start("kuhn-poker", scenario=path).position == described.position


def test_a_board_is_saved_as_rows(reload):
    match = feltwork.start("tic-tac-toe")
    match.play_move(0, "a3")
    match.play_move(1, "b2")
    reload(match)
    assert '    "X . .",\n    ". O .",\n    ". . .",\n' in reload.path.read_text()


def edited(tmp_path, old, new, game="kuhn-poker"):
    path = tmp_path / "edited.toml"
    feltwork.start(
        game,
        seed=1,
        scenario={"players": {0: {"hand": ["King"]}, 1: {"hand": ["Jack"]}}}
        if game == "kuhn-poker"
        else None,
    ).save_scenario(path)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return path


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["Queen"]', "[]", "the card 'Queen' is lost"),
        ('["Queen"]', '["Queen", "Queen"]', "'Queen' lies in .* already"),
        ('["Queen"]', '["Quen"]', r"state.deck\[0\].*Did you mean 'Queen'"),
        ("[saved]", '[saved]\nmoves = ["raise"]', r"saved.moves\[0\].*not a legal move"),
        ("[saved]", '[saved]\nmoves = ["bet", "call"]', "the turn is over before this move"),
        ("[private]", '[objects.x]\nis = "Popen"\n[private]', "no class 'Popen'"),
        ("[private]", '[objects.x]\nis = "Path"\n[private]', "no class 'Path'"),
        ("[private]", '[objects.x]\nis = "Table"\n[private]', "no class 'Table'"),
        ("[private]", "[private]\nstate.turn = 1", "this is no field of KuhnPoker"),
        ("[private]", "[private]\nstate.__class__ = 1", "this is no field of KuhnPoker"),
    ],
)
def test_a_bad_edit_is_refused(tmp_path, old, new, message):
    with pytest.raises(FeltworkError, match=message):
        feltwork.start("kuhn-poker", scenario=edited(tmp_path, old, new))


def test_shuffle_gives_each_game_its_own_order_of_unseen_cards(tmp_path):
    path = edited(tmp_path, "[saved]", '[saved]\nshuffle = ["deck"]', "goofspiel")
    matches = [feltwork.start("goofspiel", seed=seed, scenario=path) for seed in range(6)]
    assert len({match.position for match in matches}) == 6
    assert all(match.view(0) == matches[0].view(0) for match in matches)
