"""The game of the stored files. They hold digests of this text, so it must never change."""

from feltwork import Card, Deck, Die, Game, Hand, Pile, Player, TurnOrder, measure, option, read_table


class Crate(Card):
    weight: int


class Skipper(Player):
    hand: Hand[Crate]


class Ferry(Game):
    """Roll for the tide, then load a crate. It scores its weight if the tide is as high."""

    goal: int = option(8, minimum=1, maximum=99)
    order: TurnOrder[Skipper]
    deck: Deck[Crate]
    quay: Pile[Crate]
    tide: Die[int]

    def setup(self) -> None:
        read_table(self)

    def begin(self) -> None:
        self.deck.shuffle()
        for skipper in self.order:
            skipper.hand.add(self.deck.draw())

    def turn(self) -> None:
        skipper = self.order.current
        skipper.hand.add(self.deck.draw())
        self.tide.roll()
        crate = self.choose(skipper, skipper.hand, "Load a crate")
        self.quay.add(crate)
        if self.tide.value >= crate.weight:
            skipper.score += crate.weight
        if skipper.score >= self.goal or not self.deck:
            self.end_by_score("the ferry sails")
        self.order.advance()

    @measure
    def landed(self) -> int:
        return len(self.quay)
