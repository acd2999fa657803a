"""Imagined worlds, against brute force on small decks."""

from collections import Counter
from itertools import permutations
from string import ascii_letters

import pytest
from scipy.stats import chisquare

import feltwork
from feltwork import Card, Deck, Die, Game, Hand, Pile, Player, Secret, TurnOrder, option
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.deductions import LONGEST_NOTE
from feltwork.engine.imagining import Imagination
from feltwork.engine.interpreter import Interpreter
from feltwork.engine.state import save
from feltwork.model.table import current


class Holder(Player):
    hand: Hand[Card]
    number: int = 0


class Small(Game):
    """Deals, then runs `prepare` in the same turn or an earlier one, then asks the first player."""

    letters: str = option("ABCDE")
    players: int = option(2)
    each: int = option(1)
    same_turn: bool = option(False)
    order: TurnOrder[Holder]
    deck: Deck[Card]
    aside: Deck[Card]
    pile: Pile[Card]
    die: Die[int]
    held: Card | None = None

    def setup(self):
        self.order = TurnOrder(Holder() for _ in range(self.players))
        self.me, self.rival = self.order[0], self.order[1]
        self.deck = Deck(Card(letter) for letter in self.letters)
        self.die = Die(6)

    def begin(self):
        self.deck.shuffle()
        self.deck.deal([player.hand for player in self.order], self.each)
        self.prepare()
        if self.same_turn:
            self.turn()

    def prepare(self):
        pass

    def turn(self):
        self.confirm(self.me, "Think")
        self.tie()


class Dreamer:
    def dream(self, script, seat, count, look):
        imagination, seen = Imagination(), []
        imagination.prepare(save(), script, seat)
        for seed in range(count):
            assert imagination.imagine(seed, None)
            seen.append(look(current().game))
        return seen


def imagined(match, look, count=300, seat=0):
    """What `look` finds in each of the worlds that a seat imagines."""
    halt = match.position._halt
    interpreter = Interpreter(Dreamer(), match._configuration)
    interpreter.load(halt.snapshot)
    return interpreter.call("dream", list(halt.script), seat, count, look)


def start(prepare=Small.prepare, seed=1, **options):
    """A small game, played on by others' last moves until the first player is asked to think."""
    match = feltwork.start(type("Prepared", (Small,), {"prepare": prepare}), seed=seed, **options)
    while (match.view(0)["prompt"] or {}).get("text") != "Think":
        seat = match.next_to_play()[-1]
        match.play_move(seat, match.legal_moves(seat)[-1])
    return match


def truth(match):
    return match.position._halt.table.game


def names(*zones):
    return "".join(card.name for zone in zones for card in zone)


def layout(game):
    """Every card: the hands in order, then the deck, the cards aside, the pile and the held one."""
    zones = [*(player.hand for player in game.order), game.deck, game.aside, game.pile]
    assert all(card in zone for zone in zones for card in zone)
    return names(*zones, [game.held] if game.held else [])


def keeping(true_layout, places):
    """By brute force, every layout of the same cards that agrees in these places."""
    return {
        "".join(order)
        for order in permutations(true_layout)
        if all(order[place] == true_layout[place] for place in places)
    }


def assert_uniform(found, possible):
    counts = Counter(found)
    assert set(counts) == set(possible)
    assert len(counts) == 1 or chisquare(list(counts.values())).pvalue > 0.001


def discard_and_reshuffle(game):
    game.pile.add(game.me.hand.top)
    game.deck.take_all(game.pile)
    game.deck.shuffle()
    game.me.hand.add(game.deck.draw())


KNOWN_PLACES = {
    "my hand": (Small.prepare, [0]),
    "a revealed card": (lambda game: game.reveal(game.deck[0]), [0, 2]),
    "a card that I peeked at": (lambda game: game.peek(game.me, game.rival.hand.top), [0, 1]),
    "not one that the rival peeked at": (lambda game: game.peek(game.rival, game.deck.top), [0]),
    "a discard": (lambda game: game.pile.add(game.deck.draw()), [0, 4]),
    "not a card in a plain field": (lambda game: setattr(game, "held", game.deck.draw()), [0]),
    "a card stolen from me": (lambda game: game.rival.hand.add(game.me.hand.draw_at_random()), [1]),
    "a card that I stole": (lambda game: game.me.hand.add(game.rival.hand.draw_at_random()), [0, 1]),
}


@pytest.mark.parametrize("same_turn", [False, True])
@pytest.mark.parametrize("known", KNOWN_PLACES)
def test_worlds_keep_what_the_seat_knows_and_are_uniform_in_all_else(known, same_turn):
    prepare, places = KNOWN_PLACES[known]
    match = start(prepare, same_turn=same_turn)
    assert_uniform(imagined(match, layout), keeping(layout(truth(match)), places))


def test_copies_of_a_face_are_neither_doubled_nor_lost():
    match = start(letters="AABBB", same_turn=True)
    assert_uniform(imagined(match, layout, 200), keeping(layout(truth(match)), [0]))


@pytest.mark.parametrize("same_turn", [False, True])
def test_a_burned_card_may_be_any_unseen_one(same_turn):
    match = start(lambda game: game.deck.draw(), same_turn=same_turn)
    mine = names(truth(match).me.hand)
    possible = {mine + "".join(rest) for rest in permutations(set("ABCDE") - {mine}, 3)}
    assert_uniform(imagined(match, layout), possible)


@pytest.mark.parametrize("same_turn", [False, True])
def test_cards_that_left_the_game_in_sight_never_return(same_turn):
    def prepare(game):
        game.reveal(game.deck.draw())
        game.deck.shuffle()

    match = start(prepare, same_turn=same_turn)
    assert_uniform(imagined(match, layout, 100), keeping(layout(truth(match)), [0]))


def test_a_card_that_i_shuffled_into_the_deck_this_turn_is_not_in_the_rivals_hand():
    match = start(discard_and_reshuffle, same_turn=True, seed=2)
    discarded = match.view(0)["log"][1]["text"][0]
    possible = {order for order in keeping(layout(truth(match)), [0]) if order[1] != discarded}
    assert set(imagined(match, layout)) == possible


def test_a_world_is_found_when_many_cards_come_from_a_reshuffle_of_unseen_ones():
    class Mulligan(Small):
        def turn(self):
            self.deck.shuffle()
            self.deck.deal([self.pile], 9)
            super().turn()

    match = feltwork.start(Mulligan, seed=1, letters=ascii_letters, each=10, players=4)
    worlds = imagined(match, layout, 5)
    assert {world[-9:] for world in worlds} == {names(truth(match).pile)}
    assert len({world[10:20] for world in worlds}) == 5


@pytest.mark.parametrize("same_turn", [False, True])
def test_a_card_that_the_rival_laid_face_down_may_be_any_unseen_one(same_turn):
    match = start(
        lambda game: game.aside.add(game.choose(game.rival, game.rival.hand)), each=2, same_turn=same_turn
    )
    assert_uniform(imagined(match, layout, 150), keeping(layout(truth(match)), [0, 1]))


def test_cards_played_at_once_and_then_shown_stay_and_the_hands_behind_them_vary():
    def prepare(game):
        for card in game.choose_together(game.order.others(game.me), lambda player: player.hand):
            game.pile.add(card)

    match = start(prepare, letters="ABCDEFG", players=3, each=2, same_turn=True)
    assert_uniform(imagined(match, layout, 150), keeping(layout(truth(match)), [0, 1, 5, 6]))


def test_moves_that_pair_a_hidden_card_with_a_target_are_found_again():
    def prepare(game):
        for player in game.order.others(game.me):
            card, player.number = game.choose(player, [(card, n) for card in player.hand for n in (1, 2)])
            game.pile.add(card)

    def look(game):
        return names(game.pile), *(player.number for player in game.order)

    match = start(prepare, letters=ascii_letters[:32], players=4, each=8, same_turn=True)
    assert set(imagined(match, look, 5)) == {look(truth(match))}


def test_a_secret_number_varies_until_it_is_shown():
    def prepare(game):
        shown, hidden = (game.choose(game.rival, range(4), secret=True) for _ in range(2))
        game.rival.number, numbers[:] = shown, [shown, hidden]

    numbers = []
    match = start(prepare, same_turn=True)
    assert_uniform(imagined(match, lambda _: tuple(numbers), 100), {(3, hidden) for hidden in range(4)})


def test_secrets_too_many_to_hit_are_forgotten_and_a_world_is_still_found():
    def prepare(game):
        game.rival.number = game.choose(game.rival, range(100), secret=True)
        for _ in range(3):
            game.rival.number = 100 * game.rival.number + game.choose(game.rival, range(100), secret=True)

    match = start(prepare, letters="AB", same_turn=True)
    assert len(set(imagined(match, lambda game: game.rival.number, 10))) == 10


def test_dice_already_rolled_stay_and_coming_ones_vary():
    def prepare(game):
        rolls[:] = [game.die.roll() for _ in range(8)]

    rolls = []
    match = start(prepare, same_turn=True)
    true_rolls = tuple(rolls)
    possible = {(*true_rolls, coming) for coming in range(1, 7)}
    assert_uniform(imagined(match, lambda game: (*rolls, game.die.roll()), 120), possible)


def test_a_reshuffle_to_come_differs_between_worlds():
    def reshuffled(game):
        game.deck.take_all(game.pile)
        game.deck.shuffle()
        return names(game.deck)

    match = start(lambda game: game.pile.take_all(game.deck))
    assert_uniform(imagined(match, reshuffled, 120), keeping(names(truth(match).pile), []))


@pytest.mark.parametrize("same_turn", [False, True])
def test_two_decks_with_different_backs_never_mix(same_turn):
    class TwoDecks(Small):
        def setup(self):
            super().setup()
            self.aside = Deck(Card(letter) for letter in "xyz")

        def prepare(self):
            self.aside.shuffle()
            self.rival.hand.add(self.aside.draw())

    match = feltwork.start(TwoDecks, seed=1, letters="ABC", same_turn=same_turn)
    true_layout = layout(truth(match))
    backs = [letter.islower() for letter in true_layout]
    possible = {
        order for order in keeping(true_layout, [0]) if [letter.islower() for letter in order] == backs
    }
    assert_uniform(imagined(match, layout, 200), possible)


def test_a_seat_that_has_left_still_holds_unseen_cards_and_plays_its_first():
    class Round(Small):
        def turn(self):
            self.pile.add(self.choose(self.rival, self.rival.hand))
            super().turn()

    match = feltwork.start(Round, seed=1, letters="ABCDEFG", players=3, each=2)
    match.play_move(1, "resign")
    true_layout = layout(truth(match))
    keys = {card.name: card._face for card in match.position._halt.table.cards}
    possible = {order for order in keeping(true_layout, [0, 1, 6]) if keys[order[2]] > keys[order[6]]}
    assert set(imagined(match, layout)) == possible


class Suited(Card):
    suit: int
    rank: int


class Follower(Player):
    hand: Hand[Suited]


class Whist(Game):
    """A whole trick in one turn, following suit."""

    ranks: int = option(13)
    order: TurnOrder[Follower]
    deck: Deck[Suited]
    trick: Pile[Suited]
    played: Pile[Suited]

    def setup(self) -> None:
        self.order = TurnOrder(Follower() for _ in range(4))
        self.deck = Deck(
            Suited(f"{rank}{'cdhs'[suit]}", suit=suit, rank=rank)
            for suit in range(4)
            for rank in range(self.ranks)
        )

    def begin(self) -> None:
        self.deck.shuffle()
        self.deck.deal([player.hand for player in self.order], self.ranks)

    def turn(self) -> None:
        for player in self.order:
            following = [card for card in player.hand if self.trick and card.suit == self.trick[0].suit]
            self.trick.add(self.choose(player, following if following else list(player.hand)))
        best = max(
            range(4), key=lambda place: (self.trick[place].suit == self.trick[0].suit, self.trick[place].rank)
        )
        self.order[best].score += 1
        self.played.take_all(self.trick)
        if not self.order[0].hand:
            self.end_by_score()


class StackedWhist(Whist):
    """The first player has all the clubs but one, which the last has."""

    def begin(self) -> None:
        cards = list(self.deck)
        cards[0], cards[-1] = cards[-1], cards[0]
        self.deck.shuffle()
        for number, card in enumerate(cards):
            self.order[number // self.ranks].hand.add(card)


def test_a_trick_in_one_turn_keeps_its_cards_and_the_voids_that_it_has_shown():
    match = feltwork.start(StackedWhist, seed=1)
    for seat, card in enumerate(["1c", "5d", "5h"]):
        match.play_move(seat, card)
    worlds = imagined(
        match, lambda game: [names(player.hand) for player in game.order] + [names(game.trick)], 10, 3
    )
    assert {world[4] for world in worlds} == {"1c5d5h"}
    assert {(world[0].count("c"), world[1].count("c"), world[2].count("c")) for world in worlds} == {
        (11, 0, 0)
    }
    assert len({world[1] for world in worlds}) == 10


def test_both_executors_imagine_the_same_tricks():
    configuration = Configuration(Whist, {"ranks": 4})
    bots = [parse_bot("mcts:4", Whist)] * 4
    native, interpreted = (Runner(configuration, bots, executor) for executor in ("native", "interpreter"))
    one, other = native.worker(), interpreted.worker()
    for number in range(4):
        assert one.play(1, number, 1) == other.play(1, number, 1)
        assert one.moves == other.moves
    assert native.note is None


class Market(Small):
    """The rival takes a card from a face-up pile of its own, then puts one of two aside unseen."""

    def setup(self):
        super().setup()
        self.pile = Pile([Card("M")])

    def prepare(self):
        self.rival.hand.add(self.pile.top)
        self.aside.add(self.choose(self.rival, self.rival.hand))


def test_a_card_taken_face_up_cannot_be_followed_out_of_the_hand():
    worlds = []
    for choice in range(2):
        match = feltwork.start(Market, seed=1)
        match.play_move(1, match.legal_moves(1)[choice])
        worlds.append(imagined(match, lambda game: game.aside.top.name))
    assert worlds[0] == worlds[1]
    assert {"M"} < set(worlds[0])


# What a seat remembers and infers


def fitting(match, condition, known=(0,)):
    return {order for order in keeping(layout(truth(match)), known) if condition(order)}


def hand_view(match, seat=0, holder=1):
    return match.view(seat)["players"][holder]["fields"]["hand"]


@pytest.mark.parametrize("same_turn", [False, True])
def test_a_hand_that_i_passed_is_known_less_one_unknown_pick(same_turn):
    def prepare(game):
        game.pile.take_all(game.rival.hand)
        game.rival.hand.take_all(game.me.hand)
        game.aside.add(game.choose(game.rival, game.rival.hand))

    match = start(prepare, letters="ABCDEFGH", each=3, same_turn=same_turn)
    true_layout = layout(truth(match))
    passed = sorted(true_layout[:2] + true_layout[4])
    possible = fitting(match, lambda order: sorted(order[:2] + order[4]) == passed, [5, 6, 7])
    found = imagined(match, layout, 200)
    assert_uniform(
        [(world[4], world[2:4]) for world in found], {(order[4], order[2:4]) for order in possible}
    )
    assert set(found) <= possible
    assert hand_view(match)["cards"] == [{"kind": "back", "could_be": passed}] * 2


@pytest.mark.parametrize("same_turn", [False, True])
def test_a_card_that_i_peeked_at_stays_in_the_hand_while_others_leave_it(same_turn):
    def prepare(game):
        peeked = game.rival.hand[0]
        game.peek(game.me, peeked)
        game.pile.add(game.choose(game.rival, game.rival.hand, legal=lambda card: card is not peeked))

    match = start(prepare, letters="ABCDEFG", each=3, same_turn=same_turn)
    name = truth(match).rival.hand[0].name
    assert hand_view(match)["holds"] == {name: 1}
    assert {name in world[3:5] for world in imagined(match, layout, 40)} == {True}


def test_when_a_copy_of_a_card_that_i_peeked_at_is_played_i_am_no_longer_sure():
    def prepare(game):
        game.peek(game.me, game.rival.hand.top)
        game.pile.add(game.rival.hand[0])

    def deals_two_alike(match):
        return names(truth(match).rival.hand, truth(match).pile) == "AA"

    matches = (start(prepare, seed, letters="AABCDE", each=2) for seed in range(100))
    match = next(filter(deals_two_alike, matches))
    assert "holds" not in hand_view(match)
    assert len(set(imagined(match, lambda game: names(game.rival.hand), 40))) == 3


@pytest.mark.parametrize("same_turn", [False, True])
def test_a_hint_narrows_each_card_that_it_touches(same_turn):
    match = start(
        lambda game: game.hint(game.rival.hand, lambda card: card.name < "D"),
        letters="ABCDEF",
        each=2,
        same_turn=same_turn,
    )
    told = [name < "D" for name in names(truth(match).rival.hand)]
    possible = fitting(match, lambda order: [name < "D" for name in order[2:4]] == told, [0, 1])
    assert_uniform(imagined(match, layout, 200), possible)


def test_a_hint_to_one_player_tells_the_others_nothing():
    match = start(lambda game: game.hint(game.deck, lambda card: card.name < "C", to=game.rival))
    assert_uniform(imagined(match, layout), keeping(layout(truth(match)), [0]))
    assert match.view(0)["state"]["deck"]["cards"] == [{"kind": "back"}] * 3
    assert match.view(1)["state"]["deck"]["cards"] != [{"kind": "back"}] * 3


@pytest.mark.parametrize("same_turn", [False, True])
def test_a_player_who_does_not_follow_suit_has_none(same_turn):
    def prepare(game):
        game.pile.add(game.choose(game.rival, game.rival.hand, priority=lambda card: card.name < "D"))

    matches = (start(prepare, seed, letters="ABCDEFGH", each=2, same_turn=same_turn) for seed in range(100))
    match = next(each for each in matches if min(names(truth(each).pile, truth(each).me.hand)) >= "D")
    assert_uniform(imagined(match, layout, 300), fitting(match, lambda order: order[2] >= "D", [0, 1, 7]))


@pytest.mark.parametrize("same_turn", [False, True])
def test_i_know_what_i_shuffled_into_a_deck_but_not_its_order(same_turn):
    def prepare(game):
        game.aside.take_all(game.me.hand)
        game.aside.shuffle()

    match = start(prepare, letters="ABCDEFG", each=3, same_turn=same_turn)
    mine = sorted(names(truth(match).aside))
    assert match.view(0)["state"]["aside"]["holds"] == dict.fromkeys(mine, 1)
    assert_uniform(imagined(match, lambda game: names(game.aside), 100), map("".join, permutations(mine)))


def test_backs_tell_cards_apart_through_a_shuffle():
    class Marked(Small):
        def setup(self):
            super().setup()
            self.deck = Deck(Card(name, back="red" if name < "C" else "blue.png") for name in "ABCDE")

    match = feltwork.start(Marked, seed=1)
    reds = [name < "C" for name in layout(truth(match))]
    assert_uniform(
        imagined(match, layout, 100), fitting(match, lambda order: [n < "C" for n in order] == reds)
    )
    backs = [card["back"] for card in match.view(0)["state"]["deck"]["cards"]]
    assert backs == [{"text": "red"} if red else {"image": "blue.png"} for red in reds[2:]]


class Event(Card):
    pass


class Typed(Small):
    events: Deck[Event]

    def setup(self):
        super().setup()
        self.events = Deck([Event("x"), Event("y")])

    def prepare(self):
        self.events.shuffle()
        self.rival.hand.add(self.events.draw())
        self.events.add(next(card for card in self.rival.hand if isinstance(card, Event)))


def test_a_zone_is_never_imagined_to_hold_what_its_annotation_keeps_out():
    match = feltwork.start(Typed, seed=1)
    assert set(imagined(match, lambda game: names(game.events), 40)) == {"xy", "yx"}


# Secrets that are not cards


class Cupped(Small):
    def setup(self):
        super().setup()
        self.me.die, self.rival.die = Secret(range(1, 7)), Secret(range(1, 7))
        self.spot = Secret("xyz")

    def begin(self):
        for secret in (self.me.die, self.rival.die, self.spot):
            secret.roll()
        super().begin()


def cupped(prepare=Small.prepare, **options):
    return feltwork.start(type("Prepared", (Cupped,), {"prepare": prepare}), seed=1, **options)


def values(game):
    return game.me.die.value, game.rival.die.value, game.spot.value


@pytest.mark.parametrize("same_turn", [False, True])
def test_my_secret_stays_and_the_others_vary(same_turn):
    match = cupped(same_turn=same_turn)
    mine, _, _ = values(truth(match))
    assert_uniform(imagined(match, values), {(mine, die, spot) for die in range(1, 7) for spot in "xyz"})
    dice = [player["fields"]["die"] for player in match.view(0)["players"]]
    assert [die.get("value") for die in dice] == [mine, None]
    assert [line["text"] for line in match.view(0)["log"] if line["kind"] == "secret"] == [
        f"Holder 1's die is {mine}"
    ]


@pytest.mark.parametrize("same_turn", [False, True])
def test_peeks_at_secrets_and_hints_about_them_hold(same_turn):
    def prepare(game):
        game.peek(game.me, game.spot)
        game.hint(game.rival.die, lambda value: value % 2)

    match = cupped(prepare, same_turn=same_turn)
    mine, rivals, spot = values(truth(match))
    alike = [die for die in range(1, 7) if die % 2 == rivals % 2]
    assert_uniform(imagined(match, values, 100), {(mine, die, spot) for die in alike})
    assert match.view(0)["players"][1]["fields"]["die"]["could_be"] == alike
    assert "value" not in match.view(1)["state"]["spot"]


@pytest.mark.parametrize("same_turn", [False, True])
def test_a_sealed_choice_varies_until_it_is_revealed(same_turn):
    def prepare(game):
        game.rival.die.value = game.choose(game.rival, game.rival.die.domain, secret=True)
        game.spot.value = game.choose(game.rival, game.spot.domain, secret=True)
        game.reveal(game.spot)

    match = cupped(prepare, same_turn=same_turn)
    match.play_move(1, "4")
    match.play_move(1, "y")
    assert_uniform(imagined(match, lambda game: values(game)[1:], 100), {(die, "y") for die in range(1, 7)})


# Cards that leave a hand in sight


def test_a_card_that_is_shown_and_then_handed_over_is_followed():
    def prepare(game):
        card = game.choose(game.rival, game.rival.hand)
        game.reveal(card)
        game.order[2].hand.add(card)

    match = start(prepare, letters="ABCDEFG", players=3, each=2)
    assert hand_view(match, holder=2)["cards"][-1]["name"] == truth(match).order[2].hand.top.name


def test_a_card_that_is_played_face_up_spoils_no_hint_about_the_others():
    def prepare(game):
        game.hint(game.rival.hand, lambda card: card.name == "A")
        game.pile.take_all([card for card in game.rival.hand if card.name == "A"][:1])

    matches = (start(prepare, seed, letters="AAABCDEFG", each=3) for seed in range(100))
    match = next(
        each
        for each in matches
        if names(truth(each).rival.hand, truth(each).pile, truth(each).me.hand).count("A")
        == len(truth(each).pile)
        == 1
    )
    assert [card["could_be"].count("A") for card in hand_view(match)["cards"]] == [0, 0]


class Hurried:
    def dream(self, script, seeds, look):
        """As a search imagines."""
        imagination, seen = Imagination(), []
        imagination.prepare(save(), script, 0)
        imagination.may_trust = True
        for seed in seeds:
            assert imagination.imagine(seed, None)
            seen.append(look(current().game))
        return seen


def hurried(match, look, count, repeats=1):
    interpreter = Interpreter(Hurried(), match._configuration)
    interpreter.load(match.position._halt.snapshot)
    seeds = [seed for seed in range(count) for _ in range(repeats)]
    return interpreter.call("dream", list(match.position._halt.script), seeds, look)


def test_a_search_keeps_to_a_plain_field_that_tells_of_a_hidden_card():
    def prepare(game):
        game.rival.number = int(game.rival.hand.top.name in "ABC")

    match = start(prepare, same_turn=True)
    assert set(hurried(match, lambda game: game.rival.number, 100)) == {truth(match).rival.number}


def test_one_world_that_is_met_by_many_moves_earns_no_trust():
    def prepare(game):
        game.rival.number = int(game.rival.hand.top.name in "ABC")

    match = start(prepare, same_turn=True)
    assert set(hurried(match, lambda game: game.rival.number, 4, 34)) == {truth(match).rival.number}


def test_later_worlds_need_one_try_however_many_cards_the_turn_has_shown():
    def prepare(game):
        game.deck.deal([game.pile], 4)

    class Counted(Small):
        def begin(self):
            tries.append(None)
            super().begin()

    tries = []
    match = feltwork.start(
        type("Shown", (Counted,), {"prepare": prepare}), seed=1, letters="ABCDEFGH", same_turn=True
    )
    counts, worlds = zip(*hurried(match, lambda game: (len(tries), layout(game)), 80), strict=True)
    assert counts[10] - counts[0] > 30
    assert counts[-1] - counts[-51] == 50
    assert set(worlds) == keeping(layout(truth(match)), [0, 4, 5, 6, 7])


@pytest.mark.parametrize(("size", "noted"), [(LONGEST_NOTE, True), (LONGEST_NOTE + 1, False)])
def test_a_view_lists_what_a_card_could_be_only_if_that_is_short(size, noted):
    class TwoDecks(Small):
        def setup(self):
            super().setup()
            self.deck = Deck(Card(f"A{number}", back="A") for number in range(size))
            self.aside = Deck(Card(f"B{number}", back="B") for number in range(size))

        def prepare(self):
            self.aside.shuffle()

    deck = feltwork.start(TwoDecks, seed=1, each=0).view(0)["state"]["deck"]
    assert ("could_be" in deck["cards"][0], len(deck["holds"])) == (noted, size)
