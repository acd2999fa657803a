"""Goofspiel, the game of sealed bids."""

from feltwork import Card, Deck, Game, Look, Pile, Player, option


class Number(Card):
    value: int


class Bidder(Player):
    hand: Pile[Number]
    """Face up, since anyone can tell from the past bids what is left."""
    bids: Pile[Number]


class Goofspiel(Game):
    """Everyone bids a card at once for each prize. The highest bid takes it; most points wins."""

    cards: int = option(13, minimum=1, maximum=100, help="How many cards are in each suit.")
    players: int = option(2, minimum=2, maximum=10, help="How many play.")

    bidders: tuple[Bidder, ...]
    deck: Deck[Number]
    prizes: Pile[Number]
    """The prizes so far. The top one is on offer."""

    def setup(self) -> None:
        self.bidders = tuple(Bidder(hand=Pile(self.suit())) for _ in range(self.players))
        self.deck = Deck(self.suit())

    def suit(self) -> list[Number]:
        return [Number(str(value), value=value) for value in range(1, self.cards + 1)]

    def begin(self) -> None:
        self.deck.shuffle()

    def turn(self) -> None:
        prize = self.deck.draw()
        self.prizes.add(prize)
        bids = self.choose_together(self.bidders, lambda bidder: bidder.hand, f"Bid for the {prize}")
        for bidder, bid in zip(self.bidders, bids, strict=True):
            bidder.bids.add(bid)
        highest = max(bid.value for bid in bids)
        leaders = [bidder for bidder in self.bidders if bidder.bids.top.value == highest]
        if len(leaders) == 1:
            leaders[0].score += prize.value
            self.log(f"{leaders[0]} takes the {prize}")
        else:
            self.log(f"The highest bid is tied, so nobody takes the {prize}")
        if not self.deck:
            self.end_by_score("the prizes ran out")

    def dress(self, look: Look) -> None:
        look.cards(stack=("prizes", "bids"))
