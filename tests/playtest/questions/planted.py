"""A small card game in which options plant faults. They are data, so it compiles once."""

from feltwork import Card, Deck, Die, Game, Hand, Pile, Player, TurnOrder, option, rule, strategy

FACTIONS = ("Moles", "Voles", "Shrews")


class Good(Card):
    points: int
    cost: int = 0


class Trader(Player):
    hand: Hand[Good]
    bought: Pile[Good]


class Market(Game):
    """Draw a card, play one for its points, and perhaps buy a trophy, which does nothing."""

    strong: int = option(0, help="Extra points on Good 7.")
    dead: bool = option(False, help="Good 13 costs more than anyone has.")
    edge: int = option(0, help="The first seat's head start.")
    loop: bool = option(False, help="About one game in a thousand never ends its turn.")
    trophy: bool = option(False, help="Whether those well ahead may take a trophy.")
    moles: int = option(0, help="The Moles' head start.")

    order: TurnOrder[Trader]
    deck: Deck[Good]
    shop: Pile[Good]
    played: Pile[Good]
    die: Die[int]
    turns: int = 0

    def setup(self) -> None:
        self.order, self.die = TurnOrder([Trader(faction=""), Trader(faction="")]), Die(6)
        self.deck = Deck(
            Good(f"Good {n}", points=2 + self.strong * (n == 7), cost=99 * (self.dead and n == 13))
            for n in range(50)
        )
        self.shop = Pile(Good("Trophy", points=0) for _ in range(8 * self.trophy))

    def begin(self) -> None:
        self.deck.shuffle()
        self.deck.deal([trader.hand for trader in self.order], 1)
        self.order[0].score = self.edge
        first = self.at_random(range(3))
        for trader, number in zip(self.order, (first, first + self.at_random((1, 2))), strict=True):
            trader.faction = FACTIONS[number % 3]
            trader.score += self.moles * (trader.faction == "Moles")
        stuck = self.loop and self.deck.top.name == "Good 3" and self.deck[0].name < "Good 11"
        while stuck:
            self.turns ^= 1

    def turn(self) -> None:
        trader = self.order.current
        trader.hand.add(self.deck.draw())
        good = self.choose(trader, trader.hand, legal=lambda good: good.cost <= trader.score)
        self.played.add(good)
        trader.score += good.points + self.die.roll()
        leads = trader.score > self.order.next.score + 8
        if self.shop and leads and (trophy := self.choose_or_pass(trader, self.shop)):
            trader.bought.add(trophy)
        self.turns += 1
        if self.turns == 8:
            self.end_by_score("the market closed")
        self.order.advance()


class Nim(Game):
    """Take one or two. Whoever takes the last wins. There is a rule that nothing calls."""

    players: int = option(2, minimum=2, maximum=3)
    left: int = option(10)
    lottery: bool = option(False, help="Whether chance picks the winner after all.")
    order: TurnOrder[Player]

    def setup(self) -> None:
        self.order = TurnOrder(Player() for _ in range(self.players))

    def turn(self) -> None:
        self.take(self.choose(self.order.current, range(1, min(2, self.left) + 1)))
        if not self.left:
            self.win(self.at_random(self.order) if self.lottery else self.order.current)
        self.order.advance()

    @rule
    def take(self, count: int) -> None:
        self.left -= count

    @rule
    def put_back(self) -> None:
        self.left += 1

    @strategy
    def thirds(self, player: Player) -> int:
        return self.left % 3

    @strategy
    def timid(self, player: Player) -> int:
        return 1


class Forge(Game):
    """Lay a card face down as fuel, and cast another for its points. A Gem is never cast, but may score."""

    gem: int = option(0, help="A Gem's points.")
    shown: bool = option(False, help="Whether Gems are revealed to be scored.")

    def setup(self) -> None:
        self.order, self.fuel, self.cast = TurnOrder([Trader(), Trader()]), Deck[Good](), Pile[Good]()
        kinds = [Good(f"Good {n}", points=2 + 4 * (n == 0)) for n in range(5) for _ in range(4)]
        self.deck = Deck([*kinds, *(Good("Gem", points=self.gem, cost=9) for _ in range(3))])

    def begin(self) -> None:
        self.deck.shuffle()
        self.deck.deal([trader.hand for trader in self.order], 5)

    def turn(self) -> None:
        for trader in self.order:
            self.fuel.add(self.choose(trader, trader.hand, "Burn"))
            castable = [good for good in trader.hand if not good.cost]
            if good := self.choose_or_pass(trader, castable, f"Cast, {trader}"):
                self.cast.add(good)
                trader.score += good.points
            gems = [good for good in trader.hand if good.cost]
            if self.shown:
                self.reveal(gems)
            trader.score += sum(gem.points for gem in gems)
        self.end_by_score()


class OwnForge(Forge):
    """Each starts with one of every card, so that none is judged by drawing it."""

    def begin(self) -> None:
        for trader in self.order:
            trader.hand.take_all(list({good.name: good for good in self.deck}.values()))
