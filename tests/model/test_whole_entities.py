"""Searching, comparing, copying and printing an entity with all that it holds."""

import copy
import pickle

import pytest

from feltwork import Card, Deck, Die, Entity, Game, Grid, Hand, Pile, Player, Tally, Token, TurnOrder


class Spy(Card):
    cost: int = 1
    home: Pile[Card]


class Agent(Player):
    hand: Hand[Card]


def chain(length):
    links = [Entity(f"link {number}") for number in range(length)]
    for link, following in zip(links, [*links[1:], links[0]], strict=True):
        link.following = following
    return links[0]


def test_a_search_goes_through_every_kind_of_part_nearest_first():
    ann, coin = Agent("Ann"), Token("deep", tags="gold")
    ann.hand.add(Spy("spy", components=[coin]))
    table = Entity(
        order=TurnOrder([ann]), shelves={"top": [(1, Token("near"))]}, board=Grid(1, 1, Token("stone"))
    )
    assert [token.name for token in table.find_all(Token)] == ["stone", "near", "deep"]
    assert table.find("deep") is table.find(tag="gold") is table.find(Token, where=lambda t: t.holder) is coin
    assert (table.find(Die), table.find(Spy, name="deep"), coin.find_all()) == (None, None, [])


def test_a_search_does_not_climb(game):
    game.ann.hand.add(Spy(game=game, owner=game.bob))
    assert game.ann.hand.find(Player) is None
    assert game.find("deck") is game.deck


def test_long_cycles_do_no_harm():
    first = chain(2000)
    first.loop = []
    first.loop.append(first.loop)
    twin = first.copy()
    assert len(first.find_all()) == 1999
    assert twin.is_like(first)
    assert twin.find("link 1999").following is twin
    assert twin.loop[0] is twin.loop is not first.loop
    assert len(first.tree().splitlines()) == 2002


@pytest.mark.parametrize(
    "change",
    [
        lambda spy: setattr(spy, "name", "other"),
        lambda spy: setattr(spy, "cost", 2),
        lambda spy: setattr(spy, "novelty", 2),
        lambda spy: spy.add_tag("new"),
        lambda spy: spy.set_property("mood", 2),
        lambda spy: spy.get_property("notes").append(2),
        lambda spy: spy.component(Tally).add(),
        lambda spy: spy.attach(Token()),
        lambda spy: spy.home.top.add_tag("new"),
        lambda spy: spy.home.draw(),
    ],
)
def test_a_copy_is_alike_until_it_changes(change):
    def make():
        spy = Spy("spy", tags="sly", components=[Tally(1)])
        spy.set_property("notes", [1])
        spy.home.add(Card("A"))
        return spy

    original = make()
    twin = original.copy()
    assert twin.is_like(original)
    change(twin)
    assert (twin.is_like(original), original.is_like(twin), original.is_like(make())) == (False, False, True)


def test_likeness_needs_the_same_class():
    assert not any(map(Card("A").is_like, (Spy("A"), "A", None)))


def test_a_copy_shares_what_is_only_referred_to(game):
    spy = Spy(home=game.pile, target=game.bob, die=game.die, rival=game.deck.top, fuel=Tally(2))
    game.ann.hand.add(spy)
    game.latest = spy
    twin = spy.copy()
    assert (twin.home, twin.target, twin.die, twin.rival) == (game.pile, game.bob, game.die, game.deck.top)
    assert twin.fuel is not spy.fuel
    assert (twin._zone, twin._face, twin._number, len(game.ann.hand)) == (None, 0, -1, 1)


def test_a_copied_player_has_a_hand_of_their_own(game):
    game.ann.hand.add(game.deck.draw())
    game.ann.favourite = game.ann.hand.top
    twin = game.ann.copy()
    assert twin.hand.owner is twin
    assert twin.favourite is twin.hand.top is not game.ann.favourite
    assert twin.favourite._face == game.ann.favourite._face


def test_a_copied_die_rolls_its_own_way(game):
    twin = game.die.copy()
    assert [twin.roll() for _ in range(20)] != [game.die.roll() for _ in range(20)]


def test_copies_made_in_set_up_share_a_face(lay):
    class Copied(Game):
        def setup(self):
            card = Card("A", tags="red")
            self.player, self.deck = Player(), Deck([card, card.copy()])

    one, other = lay(Copied).deck
    assert one._face == other._face


def test_a_tree_has_a_line_for_each_part():
    ann = Agent("Ann", tags=["first", "red"], components=[Tally(2, "gold", maximum=9)])
    ann.set_property("mood", "wary")
    ann.hand.add(Card("Ace\x1b[2J", components=[Token(friend=ann)]))
    assert repr(ann.tree()).splitlines() == [
        "Agent 'Ann'",
        "↳ tags: first, red",
        "↳ score: 0",
        "↳ hand: Hand, 1 card",
        "  ↳ Card 'Ace\\x1b[2J'",
        "    ↳ Token",
        "      ↳ friend: Agent 'Ann'",
        "↳ mood: 'wary'",
        "↳ Tally 'gold', at 2 of 9",
    ]
    assert "Ace" not in ann.tree(depth=1)


def test_a_copied_table_has_a_deck_of_its_own():
    table = Entity("Table", deck=Deck([Card("A"), Card("B")]))
    table.copy().deck.draw()
    assert len(table.deck) == 2


def test_the_cards_in_a_copy_lie_as_they_did():
    pile = Pile([Card("A")])
    pile.add(Card("B"), face_down=True)
    pile.top.tap()
    assert [(card.face_up, card.tapped) for card in pile.copy()] == [(True, False), (False, True)]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda card: pickle.loads(pickle.dumps(card))])
def test_loose_properties_survive_pythons_own_copying(duplicate):
    card = Card("A")
    for name, value in {"level": 2, "notes": [1], "nothing": None, "itself": card}.items():
        card.set_property(name, value)
    twin = duplicate(card)
    assert twin.is_like(card)
    assert twin.get_property("itself") is twin


def test_a_search_takes_a_bare_test_and_a_component_goes_by_its_name():
    damage = Tally(0, "damage")
    card = Card("A", components=[Token(), damage])
    assert card.find(lambda entity: entity.name == "damage") is card.component("damage") is damage
    assert (card.component("poison"), card.components_of("damage")) == (None, [damage])
