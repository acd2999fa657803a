"""Courtiers, a game of deduction with one card in hand. Its cards are in courtiers.csv."""

from enum import Enum, auto

from feltwork import Card, Deck, Game, Hand, Look, Pile, Player, TurnOrder, option, read_cards

FAVOURS_TO_WIN = {2: 7, 3: 5, 4: 4}
"""By the number of players."""
FACE_UP_WITH_TWO = 3


class Power(Enum):
    GUESS = auto()
    PEEK = auto()
    DUEL = auto()
    PROTECT = auto()
    REDRAW = auto()
    SWAP = auto()
    INSIST = auto()
    DISGRACE = auto()


SCANDALOUS = (Power.REDRAW, Power.SWAP)
"""What may not be played from a hand with a card that insists."""


class Courtier(Card):
    rank: int
    power: Power


class Suitor(Player):
    hand: Hand[Courtier]
    discards: Pile[Courtier]
    protected: bool = False

    def standing(self) -> tuple[int, int]:
        """At the end of a round, the rank in hand counts first, and then the ranks discarded."""
        return self.hand.top.rank, sum(card.rank for card in self.discards)


class Courtiers(Game):
    """Draw a card and play one of your two. Outlast or outrank your rivals to earn a favour."""

    players: int = option(2, minimum=2, maximum=4, help="How many play.")
    favours: int = option(0, minimum=0, maximum=100, help="The score that wins. 0 means 7, 5 or 4.")

    suitors: TurnOrder[Suitor]
    deck: Deck[Courtier]
    burnt: Deck[Courtier]
    absent: Pile[Courtier]
    guesses: tuple[str, ...]

    def setup(self) -> None:
        self.suitors = TurnOrder(Suitor() for _ in range(self.players))
        self.deck = Deck(read_cards("courtiers.csv", Courtier))
        self.guesses = tuple(dict.fromkeys(card.name for card in self.deck if card.power is not Power.GUESS))

    def begin(self) -> None:
        self.deal()

    def deal(self) -> None:
        self.deck.shuffle()
        self.burnt.add(self.deck.draw())
        if self.players == 2:
            self.absent.take_all(self.deck.draw(FACE_UP_WITH_TWO))
        self.deck.deal([suitor.hand for suitor in self.suitors])

    def turn(self) -> None:
        suitor = self.suitors.current
        suitor.protected = False
        suitor.hand.add(self.deck.draw())
        self.use(suitor, self.play_card(suitor))
        if self.deck and len(self.suitors.remaining) > 1:
            self.suitors.advance()
        else:
            self.end_round()

    def play_card(self, suitor: Suitor) -> Courtier:
        # A suitor who has no choice is asked in the same way, so nobody can tell.
        watched = any(card.power is Power.INSIST for card in suitor.hand)
        allowed = [card for card in suitor.hand if not (watched and card.power in SCANDALOUS)]
        played = self.choose(suitor, allowed, "Play a card")
        suitor.discards.add(played)
        if played.power in SCANDALOUS:
            # Everyone can tell that the card kept did not forbid it.
            self.hint(suitor.hand, lambda card: card.power is Power.INSIST)
        return played

    def use(self, suitor: Suitor, card: Courtier) -> None:
        rivals = [rival for rival in self.suitors.others(suitor) if not rival.protected]
        match card.power:
            case Power.GUESS if rivals:
                self.guess(suitor, self.pick(suitor, rivals, "Guess whose card?"))
            case Power.PEEK if rivals:
                self.peek(suitor, self.pick(suitor, rivals, "Look at whose card?").hand)
            case Power.DUEL if rivals:
                self.duel(suitor, self.pick(suitor, rivals, "Duel with whom?"))
            case Power.PROTECT:
                suitor.protected = True
            case Power.REDRAW:
                self.redraw(self.pick(suitor, [suitor, *rivals], "Make whom discard?"))
            case Power.SWAP if rivals:
                rival = self.pick(suitor, rivals, "Swap with whom?")
                suitor.hand, rival.hand = rival.hand, suitor.hand
            case Power.DISGRACE:
                self.dismiss(suitor)

    def pick(self, suitor: Suitor, targets: list[Suitor], prompt: str) -> Suitor:
        if len(targets) > 1:
            return self.choose(suitor, targets, prompt)
        self.log(f"{suitor} can choose only {targets[0]}")
        return targets[0]

    def guess(self, suitor: Suitor, rival: Suitor) -> None:
        name = self.choose(suitor, self.guesses, f"Name the card that {rival} holds")
        self.hint(rival.hand, lambda card: card.name == name)
        if rival.hand.top.name == name:
            self.dismiss(rival)
        else:
            self.log(f"{rival} does not hold the {name}")

    def duel(self, suitor: Suitor, rival: Suitor) -> None:
        self.peek(suitor, rival.hand)
        self.peek(rival, suitor.hand)
        if suitor.hand.top.rank == rival.hand.top.rank:
            self.log("The duel is drawn")
            self.hint([suitor.hand.top, rival.hand.top], lambda card: self.unseen(card.rank) > 1)
        else:
            loser, winner = sorted((suitor, rival), key=lambda duellist: duellist.hand.top.rank)
            beaten = loser.hand.top
            self.dismiss(loser)
            self.hint(winner.hand, lambda card: card.rank > beaten.rank)

    def unseen(self, rank: int) -> int:
        """How many cards of a rank are not face up, which anyone can count."""
        hidden = [*self.deck, *self.burnt, *(card for suitor in self.suitors for card in suitor.hand)]
        return sum(card.rank == rank for card in hidden)

    def redraw(self, suitor: Suitor) -> None:
        suitor.discards.take_all(suitor.hand)
        if suitor.discards.top.power is Power.DISGRACE:
            self.dismiss(suitor)
        else:
            suitor.hand.add(self.deck.draw() if self.deck else self.burnt.draw())

    def dismiss(self, suitor: Suitor) -> None:
        suitor.discards.take_all(suitor.hand)
        self.suitors.eliminate(suitor)
        self.log(f"{suitor} is out of the round")

    def end_round(self) -> None:
        winners = self.suitors.remaining
        if len(winners) > 1:
            self.reveal([suitor.hand.top for suitor in winners])
            best = max(suitor.standing() for suitor in winners)
            winners = [suitor for suitor in winners if suitor.standing() == best]
        for winner in winners:
            winner.score += 1
            self.log(f"{winner} earns a favour")
        if any(winner.score >= (self.favours or FAVOURS_TO_WIN[self.players]) for winner in winners):
            self.end_by_score("earned enough favours")
        self.gather()
        self.suitors.current = winners[0]
        self.deal()

    def gather(self) -> None:
        self.suitors.reinstate()
        for suitor in self.suitors:
            suitor.protected = False
            self.deck.take_all(suitor.hand)
            self.deck.take_all(suitor.discards)
        self.deck.take_all(self.burnt)
        self.deck.take_all(self.absent)

    def dress(self, look: Look) -> None:
        look.hide("guesses")
        look.cards(spread="discards", omit="power")
