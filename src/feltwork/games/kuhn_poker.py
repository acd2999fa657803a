"""Kuhn poker: the smallest game with bluffing."""

from enum import Enum, auto

from feltwork import Card, Deck, Game, Hand, Player, TurnOrder

MOST_AT_STAKE = 2
"""The ante and one bet."""


class Action(Enum):
    CHECK = auto()
    BET = auto()
    FOLD = auto()
    CALL = auto()


class Court(Card):
    rank: int


class Gambler(Player):
    hand: Hand[Court]
    stake: int = 1
    """Chips in the pot, starting with the ante."""


class KuhnPoker(Game):
    """Three cards, one each, and one round of betting. A score is the chips won or lost."""

    gamblers: TurnOrder[Gambler]
    deck: Deck[Court]

    def setup(self) -> None:
        self.gamblers = TurnOrder([Gambler(), Gambler()])
        self.deck = Deck([Court("Jack", rank=1), Court("Queen", rank=2), Court("King", rank=3)])

    def begin(self) -> None:
        self.deck.shuffle()
        for gambler in self.gamblers:
            gambler.hand.add(self.deck.draw())

    def turn(self) -> None:
        gambler, rival = self.gamblers.current, self.gamblers.next
        if rival.stake > gambler.stake:
            if self.choose(gambler, (Action.FOLD, Action.CALL), "Fold or call") is Action.FOLD:
                self.take_pot(rival, gambler, "the other player folded")
            gambler.stake += 1
            self.showdown(gambler, rival)
        elif self.choose(gambler, (Action.CHECK, Action.BET), "Check or bet") is Action.BET:
            gambler.stake += 1
        elif gambler is self.gamblers[1]:
            self.showdown(gambler, rival)
        self.gamblers.advance()

    def showdown(self, one: Gambler, other: Gambler) -> None:
        self.reveal(one.hand.top)
        self.reveal(other.hand.top)
        if one.hand.top.rank > other.hand.top.rank:
            self.take_pot(one, other, "the higher card")
        else:
            self.take_pot(other, one, "the higher card")

    def take_pot(self, winner: Gambler, loser: Gambler, reason: str) -> None:
        winner.score, loser.score = loser.stake, -loser.stake
        self.win(winner, reason)

    def payoff(self, seat: int) -> float:
        """Bots play for chips. One that played to win the hand would never fold."""
        return (self.seat_score(seat) + MOST_AT_STAKE) / (2 * MOST_AT_STAKE)
