"""Looks: gestures follow from options, hooks say more, and nothing tells a secret."""

import json
from dataclasses import dataclass

import pytest

import feltwork
from feltwork import Card, Deck, Die, Entity, FeltworkError, Game, Grid, Hand, Player, Point, TurnOrder
from feltwork.engine.looks import look_of, view_and_look
from feltwork.formats.own import from_record, to_record
from feltwork.games import PhantomGo


class Holder(Player):
    hand: Hand[Card]


@dataclass(frozen=True)
class Attack:
    rival: Player
    dice_used: int


class Sampler(Game):
    order: TurnOrder[Holder]
    deck: Deck[Card]
    die: Die[int]
    left: Grid[Entity | None]
    right: Grid[None]

    def setup(self):
        self.order = TurnOrder([Holder("One"), Holder("Two")])
        self.deck = Deck(Card(name) for name in ("Ace", "King", "Ace", "Queen"))
        self.die, self.left, self.right = Die(6), Grid(2, 2, None), Grid(3, 3, None)
        self.left[1, 1] = Entity("Scout")

    def begin(self):
        for card in list(self.deck):
            self.order[card.name == "Queen"].hand.add(card)

    def turn(self):
        self.choose(self.order[0], self.offer())


def played(game, moves="", **options):
    match = feltwork.start(game, seed=1, **options)
    for move in moves.split():
        match.play_move(match.next_to_play()[0], move)
    return match


def gestures(match):
    view, look = view_and_look(match.position, match.next_to_play()[0])
    return dict(zip(view["prompt"]["moves"], look["gestures"], strict=True))


def marks(match, seat):
    found = look_of(match.position, seat)["boards"]["state.board"]["marks"]
    return {f"{mark.get('colour', '')} {mark['kind']}".strip(): sorted(mark["points"]) for mark in found}


@pytest.mark.parametrize(
    ("option", "steps"),
    [
        (lambda game: game.deck, [["state.deck"]]),
        (lambda game: game.order[1].hand[0], [["players.1.fields.hand.cards.0"]]),
        (lambda game: ("roll", game.die), [{"word": "roll"}, ["state.die"]]),
        (lambda game: Attack(game.order[1], 2), [["players.1"], {"word": "2", "title": "dice used"}]),
        (lambda _: Point(0, 0), [["state.left@a1", "state.right@a1"]]),
        (lambda game: (game.right, Point(0, 0)), [["state.right@a1"]]),
        (lambda game: (game.left[1, 1], Point(2, 2)), [["state.left@b2"], ["state.right@c3"]]),
        (lambda _: Point(9, 9), []),
        (lambda _: ("bid", 3), []),
    ],
)
def test_a_gesture_follows_from_the_option(option, steps):
    class Offering(Sampler):
        def offer(self):
            return [option(self)]

    assert list(gestures(played(Offering)).values()) == [steps]


def test_words_among_cards_are_buttons_and_replay_from_a_record():
    class Mixing(Sampler):
        def offer(self):
            return [self.order[0].hand[1], "draw", 1, self.order[1], "pass"]

    match = played(Mixing)
    things = {"King": [["players.0.fields.hand.cards.1"]], "Two": [["players.1"]]}
    assert gestures(match) == {"pass": [], "1": [], "draw": [], **things}
    for move in match.legal_moves(0):
        match.play_move(0, move)
    assert from_record(to_record(match), Mixing).position == match.position


def test_every_copy_of_a_card_is_a_target():
    class Playing(Sampler):
        def offer(self):
            return self.order[0].hand

    match = played(Playing)
    cards = match.view(0)["players"][0]["fields"]["hand"]["cards"]
    aces = [f"players.0.fields.hand.cards.{at}" for at, card in enumerate(cards) if card["name"] == "Ace"]
    assert len(aces) == 2
    assert gestures(match)["Ace"] == [aces]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda game, look: look.hide("dekc"), "Did you mean.*deck"),
        (lambda game, look: look.board(game.left, "checkered"), "Did you mean.*chequered"),
        (lambda game, look: look.board(game.deck, "lines"), "no board or grid"),
        (lambda game, look: look.mark(game.left, [Point(2, 2)], "star"), "no point of state.left"),
    ],
)
def test_a_mistake_in_dress_is_explained(mistake, words):
    class Mistaken(Sampler):
        def offer(self):
            return ["wait"]

        def dress(self, look):
            mistake(self, look)

    with pytest.raises(FeltworkError, match=words):
        look_of(played(Mistaken).position, 0)


def test_the_view_is_the_matchs_own_and_the_look_is_json():
    match = played("blokus", "a20,b20")
    view, look = view_and_look(match.position, 1)
    assert view == match.view(1)
    assert json.loads(json.dumps(look)) == look
    assert [len(tray["pieces"]) for tray in look["trays"]] == [20, 21, 21, 21]
    assert all(",".join(step["cover"]) == move for move, (step,) in gestures(match).items())
    assert marks(match, None) == {"last": ["a20", "b20"]}


def test_chess_castles_by_either_square_promotes_by_a_word_and_marks_check():
    match = played("chess", fen="7k/P7/8/8/8/8/8/4K2R b K - 0 1")
    assert marks(match, 1) == {"danger": ["h8"]}
    assert look_of(match.position, 1)["boards"]["state.board"]["upside_down"]
    match.play_move(1, "Kg7")
    assert gestures(match)["O-O"] == [["state.board@e1"], ["state.board@g1", "state.board@h1"]]
    assert gestures(match)["a8=N"] == [["state.board@a7"], ["state.board@a8"], {"word": "N"}]


def test_named_chains_show_as_dead_to_all_with_the_territory_that_would_follow():
    match = played("go", "ba da bb db bc dc pass ab pass aa pass pass", shape="grid:5x3", agree_dead=True)
    assert gestures(match)["aa"] == [["state.board@aa", "state.board@ab"]]
    assert "black territory" not in marks(match, None)
    match.play_move(0, "aa")
    match.play_move(0, "pass")
    expected = {"black territory": ["aa", "ab", "ac"], "white territory": ["ea", "eb", "ec"]}
    assert marks(match, 1) == marks(match, None) == expected | {"dead": ["aa", "ab"]}
    match.play_move(1, "yes")
    assert marks(match, None) == expected


def test_a_hidden_board_shows_no_mark_of_anothers_move_or_failed_try():
    class Careless(PhantomGo):
        def dress(self, look):
            look.mark(self.board, [point for point in self.board.points if self.board[point]], "highlight")

    one, other, tried = (played(Careless, moves, size=5) for moves in ("aa", "cc", "aa aa"))
    assert look_of(one.position, 1) == look_of(other.position, 1)
    assert marks(one, None) == {}
    assert marks(one, 0) == marks(tried, 0) == {"last": ["aa"]}
