"""A game whose first view has every kind of node, with every key that a node may have."""

from feltwork import (
    Board,
    Card,
    Deck,
    Die,
    Game,
    Grid,
    Hand,
    Pile,
    Player,
    Rule,
    Secret,
    Shape,
    Token,
    TurnOrder,
    rule,
)


class Tile(Card):
    rank: int


class Guest(Player):
    hand: Hand[Tile]


class Echo(Rule["Showcase"]):
    def effect(self):
        pass


class Showcase(Game):
    def setup(self):
        self.order = TurnOrder([Guest(), Guest()])
        tiles = [
            Tile(f"Tile {rank}", rank=rank, front="A", back="B", extras={"art": "C"}) for rank in range(30)
        ]
        self.deck, self.pile, self.die, self.grid = Deck(tiles), Pile(), Die(), Grid(1, 1, 0)
        self.own, self.cup = Secret(range(3), owner=self.order[0]), Secret(range(3))
        cells, corners, _ = Shape.parse("hexagonal", 1).layers()
        self.cells, self.corners = Board(cells, 0), Board(corners, 0)
        self.pair = Board(Shape.side_by_side([Shape.parse("grid", 1)] * 2), 0)
        self.pawn = Token("Pawn", colour="red")
        self.again, self.leader, self.prices = self.pawn, self.order[0], {1: 2}

    @rule
    def ring(self):
        pass

    def begin(self):
        rival = self.order[1]
        self.deck.sort()
        self.deck.deal([rival.hand], 2)
        self.hint(rival.hand[0], lambda tile: tile.rank > 26)
        self.hint(rival.hand[1], lambda tile: tile.rank < 2)
        self.pile.add(self.deck.draw(), face_down=True)
        self.pile.add(self.deck.draw())
        self.pile[0].tap()
        self.pile[1].tap()
        self.rules.suspend(self.pile[1])
        self.order[0].hand.add(self.deck.draw())
        self.order[0].hand[0].flip()
        self.peek(self.order[0], self.deck.top)
        self.deck.shuffle()
        self.cup.roll()
        self.hint(self.cup, lambda value: value == 0)
        for moment in ("before", "instead", "after"):
            self.rules.push(Echo(), until=self.ring, **{moment: self.ring})

    def turn(self):
        self.confirm(self.order[0])
