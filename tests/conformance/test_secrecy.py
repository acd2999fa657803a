"""Planted leaks are caught and explained, and honest rules raise no alarm."""

import inspect
import linecache
import re

import pytest

import feltwork
from feltwork import Card, Deck, Entity, Game, Hand, Pile, Player, Secret, TurnOrder
from feltwork.conformance import examine, trial


@pytest.fixture(autouse=True)
def _only_secrets(uncompiled, monkeypatch):
    """The search for leaks keeps its usual budget, and the other checks are cut short."""
    monkeypatch.setattr(trial, "_INTERPRETED_STEPS", 500)
    monkeypatch.setattr(trial.Trial, "_replay", lambda self: None)


class Pip(Card):
    suit: str
    rank: int


class Guest(Player):
    hand: Hand[Pip]
    die: Secret[int]


class Parlour(Game):
    """Each turn, a player plays a card and draws one. A subclass adds something in between."""

    order: TurnOrder[Guest]
    deck: Deck[Pip]
    played: Pile[Pip]

    def setup(self):
        self.order = TurnOrder(Guest(die=Secret(range(1, 7))) for _ in range(2))
        self.deck = Deck(
            Pip(f"{suit} {rank}", suit=suit, rank=rank)
            for suit in ("sun", "moon")
            for rank in (1, 1, 2, 3, 4, 5)
        )

    def begin(self):
        self.deck.shuffle()
        self.deck.deal([guest.hand for guest in self.order], 3)
        for guest in self.order:
            guest.die.roll()

    def turn(self):
        guest = self.order.current
        self.played.add(self.choose(guest, guest.hand, "Play a card"))
        self.extra(guest, self.order.next)
        guest.hand.add(self.deck.draw())
        if len(self.deck) < 2:
            self.end_by_score()
        self.order.advance()

    def extra(self, guest, rival):
        pass


class NamesACard(Parlour):
    def extra(self, guest, rival):
        self.log(f"{guest} keeps the {guest.hand.top}")  # here


class NamesACardBeforeItIsShown(Parlour):
    def extra(self, guest, rival):
        self.log(f"Next comes the {self.deck.top}")  # here
        self.confirm(rival)
        self.reveal(self.deck.top)


class NamesACardAfterShuffling(Parlour):
    def begin(self):
        super().begin()
        self.log(f"The {self.deck.bottom} is at the bottom")  # here


class NamesACardSeldom(Parlour):
    def extra(self, guest, rival):
        if len(self.played) == 4 and self.played.top.name == "moon 5":
            self.log(f"{rival} holds the {rival.hand.top}")  # here


class CountsASuit(Parlour):
    suns: int = 0

    def extra(self, guest, rival):
        self.suns = sum(card.suit == "sun" for card in guest.hand)  # here


class PointsAtACard(Parlour):
    best: Pip | None = None

    def extra(self, guest, rival):
        self.best = max(guest.hand, key=lambda card: card.rank)  # here


class AsksOnlyHolders(Parlour):
    def extra(self, guest, rival):
        if any(card.rank == 5 for card in rival.hand):
            self.confirm(rival, "Block it?")  # here


class AsksOnlyHoldersAndThenShows(Parlour):
    def extra(self, guest, rival):
        if any(card.rank == 5 for card in rival.hand):
            self.confirm(rival, "Block it?")  # here
        self.reveal(self.deck.top)


class OffersByTheDeck(Parlour):
    def extra(self, guest, rival):
        self.choose(guest, range(self.deck.top.rank), "Bid")  # here


class PromptsByARivalsHand(Parlour):
    def extra(self, guest, rival):
        self.confirm(guest, f"Challenge a hand worth {sum(card.rank for card in rival.hand)}?")  # here


class CopiesASecret(Parlour):
    last_roll: int = 0

    def extra(self, guest, rival):
        self.last_roll = guest.die.roll()  # here


class Mirror(Entity):
    guest: Guest

    def appearance(self):
        return {"shows": self.guest.die.value}


class ShowsASecret(Parlour):
    def setup(self):
        super().setup()
        self.mirror = Mirror(guest=self.order[0])


class HintsByAnotherCard(Parlour):
    def extra(self, guest, rival):
        self.hint(rival.hand.top, lambda card: card.rank > self.deck.top.rank)  # here


class ShufflesForASecretReason(Parlour):
    def extra(self, guest, rival):
        if self.deck.top.rank == 1:
            self.deck.shuffle()


LEAKS = {
    NamesACard: 'the log says "Guest . keeps the .*to=player',
    NamesACardBeforeItIsShown: 'the log says "Next comes the',
    NamesACardAfterShuffling: "is at the bottom",
    NamesACardSeldom: "holds the",
    CountsASuit: r"the view's suns is \d in one and \d in the other",
    PointsAtACard: "the view's best is \"(sun|moon) .*any card that it points at",
    AsksOnlyHolders: "Guest . is asked in one and not in the other.*choose_or_pass",
    AsksOnlyHoldersAndThenShows: "Guest . is asked in one and not in the other",
    OffersByTheDeck: 'the move "." is legal in one and not in the other',
    PromptsByARivalsHand: 'the prompt is "Challenge a hand worth',
    CopiesASecret: "the view's last_roll is",
    ShowsASecret: r"the view's mirror.*appearance\(\)",
    HintsByAnotherCard: "may look only at its argument",
    ShufflesForASecretReason: "deck shuffled",
}


@pytest.mark.parametrize("rules", LEAKS)
def test_a_planted_leak_is_caught_at_its_line_with_moves_that_lead_to_it(rules):
    with pytest.raises(feltwork.FeltworkError, match=f"(?s)FAILED +No seat learns.*{LEAKS[rules]}") as caught:
        feltwork.check(rules)
    report = caught.value.report
    assert report.faults == report._checks["secrets"].findings
    leak = report.faults[0]
    if "# here" in inspect.getsource(rules):
        assert "# here" in linecache.getline(*leak._site)
    match = feltwork.start(rules, leak.seed)
    for move in leak.moves:
        match.play_move(*move)
    assert match.result is None


class TellsOnlyTheOwner(Parlour):
    def extra(self, guest, rival):
        self.log(f"You keep the {guest.hand.top}", to=guest)
        self.peek(guest, rival.hand.top)
        self.confirm(guest, f"Mock the {rival.hand.top}?")


class DeclaresWhatItUses(Parlour):
    suns: int = 0

    def extra(self, guest, rival):
        self.hint(rival.hand, lambda card: card.suit == "sun")
        self.suns = sum(card.suit == "sun" for card in rival.hand)
        guest.die.roll()
        self.hint(guest.die, lambda value: value > 3)
        guest.score += guest.die.value > 3
        self.log(f"The top card is worth {self.deck.top.rank}")
        self.reveal(self.deck.top)


class AsksEveryone(Parlour):
    def extra(self, guest, rival):
        if found := self.react([rival], lambda other: [card for card in other.hand if card.rank == 1]):
            self.reveal(found[1])
            rival.score += 1


class ShowsSealedBids(Parlour):
    def extra(self, guest, rival):
        bids = [self.choose(bidder, range(4), "Bid", secret=True) for bidder in (guest, rival)]
        self.log(f"The bids are {bids}")
        winner = guest if bids[0] >= bids[1] else rival
        winner.score += self.confirm(winner, "Take the point?")


class PlaysFaceDownAtATarget(Parlour):
    def extra(self, guest, rival):
        card, target = self.choose(guest, [(card, other) for card in guest.hand for other in self.order])
        target.score += 1
        self.deck.add_to_bottom(card)
        guest.hand.add(self.deck.draw())


class StealsSortsAndShuffles(Parlour):
    def extra(self, guest, rival):
        guest.hand.add(rival.hand.draw_at_random())
        guest.hand.shuffle()
        rival.hand.add(self.choose(guest, guest.hand))
        rival.hand.sort()
        self.deck.add_at_random(self.choose(rival, rival.hand))
        self.deck.shuffle()
        rival.hand.add(self.deck.draw())
        self.reveal(self.choose(rival, rival.hand))


class ShowsOnlyAHit(Parlour):
    def extra(self, guest, rival):
        if self.choose(guest, range(1, 6), "Guess") == rival.hand.top.rank:
            self.reveal(rival.hand.top)
            guest.score += 1
        self.confirm(rival)


class ScoresHandsAtTheEnd(Parlour):
    def extra(self, guest, rival):
        if len(self.played) == 3:
            for each in self.order:
                each.score = sum(card.rank for card in each.hand)
            self.end_by_score(f"{guest} held the {guest.hand.top}")


@pytest.mark.parametrize(
    "rules",
    [
        *(Parlour, TellsOnlyTheOwner, DeclaresWhatItUses, AsksEveryone, ShowsSealedBids),
        *(PlaysFaceDownAtATarget, StealsSortsAndShuffles, ShowsOnlyAHit, ScoresHandsAtTheEnd),
    ],
)
def test_honest_rules_raise_no_alarm(rules):
    outcome = feltwork.check(rules, games=80)._checks["secrets"]
    assert outcome.status == "passed", outcome
    assert outcome.counts["pairs of views"] > 50


class ShowsABidTooSoon(Parlour):
    def extra(self, guest, rival):
        guest.score = self.choose(guest, range(4), "Bid", secret=True)
        rival.score = self.choose(rival, range(4), "Bid", secret=True)


def test_a_sealed_bid_that_shows_before_the_rivals_is_a_warning():
    (warning,) = feltwork.check(ShowsABidTooSoon, games=100).warnings
    assert "can tell what was chosen with secret=True" in warning.text


class HidesUnderAnUnderscore(Parlour):
    _answer: int = 0

    def extra(self, guest, rival):
        self._answer = rival.hand.top.rank
        if self.choose(guest, range(1, 6), "Guess") == self._answer:
            self.win(guest)


def test_a_secret_in_an_underscored_field_is_caught_through_the_bots():
    # On the interpreter it affords only seven pairs of searches, which catch this three times in four.
    reports = (examine(HidesUnderAnUnderscore, games=300, seed=seed) for seed in range(4))
    assert [fault.kind for fault in next(each.faults for each in reports if each.faults)] == ["leak: bot"]


class DrawsIfItHasNoSun(Parlour):
    def extra(self, guest, rival):
        if not any(card.suit == "sun" for card in guest.hand) and len(self.deck) > 2:
            guest.hand.add(self.deck.draw())


def test_a_rule_that_looks_at_a_hidden_card_is_traced_to_the_card_and_the_line():
    fault = examine(DrawsIfItHasNoSun, games=300).faults[0]
    _, hidden, remedy = fault.text.splitlines()
    assert re.search(r"Guest \d's hand #\d is (sun|moon) \d in one and (?!\1)\w+ \d in the other", hidden)
    assert "hint()" in remedy
    assert "if not any(" in str(fault._site)
