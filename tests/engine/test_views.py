"""A view holds what its seat may know, and nothing else."""

import enum
import json
import random
from collections import defaultdict
from dataclasses import dataclass

import pytest

import feltwork
from feltwork import Card, Deck, Entity, Game, Grid, Hand, Player, Point, SeenBy, Zone
from feltwork.bots.advice import Adviser
from feltwork.engine.loading import builtin_names


class Holder(Player):
    hand: Hand[Card]


class Dealt(Game):
    """Two hands of two from five cards."""

    def setup(self):
        self.ann, self.bob = Holder("Ann"), Holder("Bob")
        self.deck = Deck(Card(name) for name in ("Ash", "Birch", "Cedar", "Elm", "Fir"))
        self.aside = Deck()

    def begin(self):
        self.deck.shuffle()
        self.deck.deal([self.ann.hand, self.bob.hand], 2)

    def turn(self):
        self.confirm(self.ann)


class Burying(Dealt):
    def turn(self):
        self.aside.add(self.choose(self.bob, self.bob.hand, f"Bury one, perhaps {self.bob.hand.top}"))
        self.log(f"You keep {self.bob.hand.top}", to=self.bob)
        self.confirm(self.bob, secret=True)
        self.choose(self.ann, self.ann.hand)
        self.tie()


def hand(position, seat):
    return tuple(card["name"] for card in position.view(seat)["players"][seat]["fields"]["hand"]["cards"])


def all_that_reaches(position, seat):
    return json.dumps([position.view(seat), [] if seat is None else position.legal_moves(seat)])


def showing(**fields):
    def setup(self):
        self.me = Player("Me")
        vars(self).update(fields)

    rules = type("Still", (Game,), {"setup": setup, "turn": lambda self: self.confirm(self.me)})
    return json.loads(json.dumps(feltwork.start(rules).view(0), allow_nan=False))["state"]


def test_games_that_differ_only_in_anothers_secrets_look_the_same_at_every_step():
    seen, spectated = defaultdict(set), set()
    for seed in range(60):
        opening = feltwork.start(Burying, seed=seed).position
        for card in opening.legal_moves(1):
            for answer in ("yes", "no"):
                path = [opening, opening.after(1, card), opening.after(1, card).after(1, answer)]
                seen[hand(opening, 0)].add(tuple(all_that_reaches(position, 0) for position in path))
                spectated.add(tuple(all_that_reaches(position, None) for position in path))
    assert len(seen) > 10
    assert {len(histories) for histories in seen.values()} == {1}
    assert len(spectated) == 1


def test_a_bots_choice_does_not_depend_on_what_it_cannot_see():
    choices, adviser = defaultdict(list), Adviser(feltwork.start("kuhn-poker")._configuration, "mcts:30")
    for seed in range(12):
        match = feltwork.start("kuhn-poker", seed=seed)
        choices[hand(match.position, 0)].append(adviser.move(match, 0, seed=5))
    assert max(map(len, choices.values())) > 2
    assert all(len(set(moves)) == 1 for moves in choices.values())


def test_after_the_deal_a_seat_has_its_own_cards_and_featureless_backs():
    position = feltwork.start(Dealt, seed=1).position
    view = position.view(0)
    assert view["players"][1]["fields"]["hand"]["cards"] == [{"kind": "back"}] * 2
    assert view["state"]["deck"]["count"] == 1
    names = {name for name in ("Ash", "Birch", "Cedar", "Elm", "Fir") if name in json.dumps(view)}
    assert names == set(hand(position, 0))
    assert [entry["kind"] for entry in view["log"]] == ["shuffle", "card", "card"]


def test_a_sealed_bid_shows_only_that_it_was_made():
    opening = feltwork.start("goofspiel", seed=1).position
    for reader in (1, None):
        assert len({all_that_reaches(opening.after(0, bid), reader) for bid in opening.legal_moves(0)}) == 1
    assert opening.after(0, "3").view(1)["to_play"] == [1]
    assert "Bidder 1: 3" in json.dumps(opening.after(0, "3").after(1, "4").view(1)["log"])


def test_the_prompt_and_a_private_note_go_to_one_seat():
    match = feltwork.start(Burying, seed=1)
    assert match.view(1)["prompt"]["text"].startswith("Bury one")
    assert match.view(0)["prompt"] is match.view(None)["prompt"] is None
    buried = match.legal_moves(1)[0]
    match.play_move(1, buried)
    assert match.view(0)["log"][-1] == {"round": 0, "kind": "move", "text": "Bob makes a move"}
    assert [entry["text"][:8] for entry in match.view(1)["log"][-2:]] == [f"Bob: {buried}"[:8], "You keep"]


def test_a_move_that_names_a_face_down_card_and_a_held_one_keeps_the_held_one_secret():
    class Swapping(Dealt):
        def turn(self):
            self.choose(self.bob, [(self.deck.top, card) for card in self.bob.hand])

    opening = feltwork.start(Swapping, seed=1).position
    assert len({all_that_reaches(opening.after(1, move), 0) for move in opening.legal_moves(1)}) == 1


def test_revealed_and_peeked_cards_show_where_they_lie():
    class Looking(Dealt):
        def turn(self):
            self.peek(self.ann, self.deck.top)
            self.reveal(self.bob.hand.top)
            self.confirm(self.ann)

    match = feltwork.start(Looking, seed=1)
    assert [match.view(seat)["state"]["deck"]["cards"][0]["kind"] for seat in (0, 1)] == ["card", "back"]
    bobs = match.view(None)["players"][1]["fields"]["hand"]["cards"]
    assert [card["kind"] for card in bobs] == ["back", "card"]


def test_a_plain_field_shows_the_face_of_a_card_in_a_zone_but_not_where_it_lies():
    class Wanted(Dealt):
        def setup(self):
            super().setup()
            self.wanted = self.deck.top
            self.every_card = set(self.deck)

    views = {all_that_reaches(feltwork.start(Wanted, seed=seed).position, None) for seed in range(10)}
    assert len(views) == 1
    assert json.loads(views.pop())[0]["state"]["wanted"]["name"] == "Fir"


def test_a_loose_card_stays_as_secret_as_it_was():
    class Loose(Dealt):
        def begin(self):
            super().begin()
            self.drawn = self.deck.draw()
            self.peek(self.bob, self.drawn)

    match = feltwork.start(Loose, seed=1)
    assert [match.view(seat)["state"]["drawn"]["kind"] for seat in (0, 1)] == ["back", "card"]


def test_hidden_cards_do_not_leak_through_an_appearance_or_another_card():
    class Window(Entity):
        def appearance(self):
            return list(self.zone)

    class Peeping(Dealt):
        def begin(self):
            super().begin()
            self.window = Window(zone=self.bob.hand)
            self.ann.hand.top.aimed_at = self.bob.hand.top

    view = feltwork.start(Peeping, seed=1).view(0)
    assert view["state"]["window"] == [{"kind": "back"}] * 2
    assert view["players"][0]["fields"]["hand"]["cards"][1]["fields"] == {"aimed_at": {"kind": "back"}}


def test_a_seat_sees_for_all_its_players_and_spectators_see_no_hand_held_outwards():
    class Outward(Zone):
        seen_by = SeenBy.OTHERS

    class Shared(Dealt):
        def setup(self):
            super().setup()
            self.cat = Holder("Cat", seat=0, hand=Outward())

        def begin(self):
            super().begin()
            self.cat.hand.add(self.deck.draw())

    match = feltwork.start(Shared, seed=1)
    kinds = [match.view(seat)["players"][2]["fields"]["hand"]["cards"][0]["kind"] for seat in (0, 1, None)]
    assert kinds == ["card", "card", "back"]


def test_ordinary_values_become_json():
    @dataclass(frozen=True)
    class Cost:
        gold: int

    mood = enum.Enum("Mood", "VERY_CALM").VERY_CALM
    state = showing(mood=mood, at=Point(2, 0), far=float("inf"), bag={10, 9}, prices={1: Cost(2)}, _cache=1)
    assert state == {
        "me": {"kind": "player", "index": 0, "name": "Me"},
        "mood": "very calm",
        "at": "c1",
        "far": "inf",
        "bag": [9, 10],
        "prices": {
            "kind": "map",
            "entries": [[1, {"kind": "object", "type": "Cost", "fields": {"gold": 2}}]],
        },
    }


def test_a_value_is_shown_as_its_appearance():
    @dataclass(frozen=True)
    class Bits:
        def appearance(self):
            grid = Grid(2, 2, None)
            grid[1, 0] = "blue"
            return grid

    assert showing(board=Bits())["board"]["rows"] == [[None, "blue"], [None, None]]


def test_cycles_and_long_chains_end():
    first = last = Entity("first")
    for _ in range(2000):
        last = Entity("link", before=last)
        last.before.following = last
    ring = []
    ring.append(ring)
    state = showing(first=first, ring=ring)
    assert state["first"]["fields"]["following"]["fields"]["before"] == {"kind": "reference", "name": "first"}
    assert state["ring"] == [{"kind": "reference", "name": "list"}]


@pytest.mark.parametrize("name", builtin_names())
def test_views_of_every_builtin_survive_json(name, small):
    match, luck = feltwork.start(name, seed=2, **small(name)), random.Random(2)
    for _ in range(6):
        for seat in match.next_to_play()[:1]:
            match.play_move(seat, luck.choice(match.legal_moves(seat)))
        for seat in (None, 0):
            assert json.loads(json.dumps(match.view(seat), allow_nan=False)) == match.view(seat)
