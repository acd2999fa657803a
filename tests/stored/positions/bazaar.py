"""A game that makes one of everything during play, so that its saved positions use every stored name."""

from feltwork import (
    Board,
    Card,
    Deck,
    Entity,
    Game,
    Grid,
    Hand,
    Player,
    Rule,
    RuleStack,
    Secret,
    Shape,
    Tally,
    TurnOrder,
    option,
    rule,
)


class Ware(Card):
    price: int = 1


class Permit(Card):
    pass


class Toll(Rule["Bazaar"]):
    lasting = True

    def effect(self):
        self.game.order.current.score -= 1


class Trader(Player):
    hand: Hand[Ware]


class Bazaar(Game):
    ending: str = option("none")
    order: TurnOrder[Trader]
    engine: Deck[Card]
    stalls: list[Entity]
    max_turns = 4

    def setup(self):
        self.order = TurnOrder([Trader(), Trader(), Trader()])
        self.engine = Deck([Permit("Permit"), *(Ware("Silk", price=price) for price in range(10))])
        self.permit = self.engine.draw_from_bottom()

    def begin(self):
        self.engine.shuffle()
        self.engine.deal([trader.hand for trader in self.order], 2)
        cells, corners, _ = Shape.parse("grid", 1).layers()
        row = Shape.side_by_side([Shape.parse("grid", 1)] * 2)
        self.stalls += [Board(cells, 0), Board(corners, 0), Board(row, ""), Grid(2, 1, 0), Tally(3)]
        self.stalls += [self.order[0].hand.copy(), Secret("abc", owner=self.order[1])]
        self.stalls[-1].roll()
        self.hint(self.stalls[-1], lambda letter: letter == "a")
        self.spare = RuleStack("spare")

    @rule
    def haggle(self, trader: Trader):
        trader.score += 2

    def turn(self):
        trader, gift = self.order.current, Ware("Gift", price=2)
        trader.hand[0].flip()
        trader.hand.add(gift, face_down=True)
        gift.tap()
        gift.attach(Entity("Ribbon"))
        trader.set_property("owes", gift)
        self.peek(trader, self.engine.top)
        self.held = self.engine.draw()
        self.spare.push(Toll(), after=self.haggle, until="Toll")
        self.haggle(trader)
        self.spare.suspend(self.haggle, once=True)
        self.choose(trader, trader.hand, f"Sell for {self.at_random(range(6))}")
        if self.ending == "tie":
            self.tie("dusk", between=[trader, self.order.next])
        self.order.advance()
