"""A small deck-builder for priority lists to play."""

from feltwork import Card, Deck, Game, Hand, Pile, Player, TurnOrder


class Ware(Card):
    cost: int = 0
    coins: int = 0
    points: int = 0
    draws: int = 0


WARES = {
    "Penny": (46, {"coins": 1}),
    "Shilling": (40, {"cost": 3, "coins": 2}),
    "Gold": (30, {"cost": 6, "coins": 3}),
    "Croft": (8, {"cost": 2, "points": 1}),
    "Parish": (8, {"cost": 5, "points": 3}),
    "Shire": (8, {"cost": 8, "points": 6}),
    "Surveyor": (10, {"cost": 4, "draws": 3}),
    "Salt and Café": (10, {"cost": 5, "draws": 1}),
}


def wares(name, count):
    return [Ware(name, **WARES[name][1]) for _ in range(count)]


class Trader(Player):
    hand: Hand[Ware]
    deck: Deck[Ware]
    played: Pile[Ware]
    discards: Pile[Ware]
    coins: int = 0


class Market(Game):
    max_turns = 200
    traders: TurnOrder[Trader]
    supply: list[Pile[Ware]]
    sales: int = 0

    def setup(self):
        self.traders = TurnOrder(Trader(deck=Deck(wares("Penny", 7) + wares("Croft", 3))) for _ in range(2))
        self.supply = [Pile(wares(name, count)) for name, (count, _) in WARES.items()]

    def begin(self):
        for trader in self.traders:
            trader.deck.shuffle()
            self.draw(trader, 5)

    def draw(self, trader, count):
        for _ in range(count):
            if not trader.deck:
                trader.deck.take_all(trader.discards)
                trader.deck.shuffle()
            if trader.deck:
                trader.hand.add(trader.deck.top)

    def turn(self):
        trader = self.traders.current
        action = self.choose_or_pass(trader, trader.hand, "Play an action", legal=lambda card: card.draws > 0)
        if action is not None:
            trader.played.add(action)
            self.draw(trader, action.draws)
        trader.coins = sum(card.coins for card in trader.hand)
        offers = [pile.top for pile in self.supply if pile and pile.top.cost <= trader.coins]
        bought = self.choose_or_pass(trader, offers, f"Buy a card for up to {trader.coins}")
        if bought is not None:
            trader.discards.add(bought)
            trader.score += bought.points
            self.sales += 1
        trader.discards.take_all(trader.played)
        trader.discards.take_all(trader.hand)
        self.draw(trader, 5)
        if not self.supply[5] or sum(not pile for pile in self.supply) >= 3:
            self.end_by_score()
        self.traders.advance()
