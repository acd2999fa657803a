"""Kingdom's rulebook: set-up, the turn, and the things that cards make players do."""

from collections.abc import Iterable

from feltwork import Game, Look, Pile, Rule, TurnOrder, Zone, instead, option, rule
from feltwork.games.kingdom.cards import Attack, Holding, Ruler, is_action, is_defence, is_treasure
from feltwork.games.kingdom.market import BASICS, FIRST_MARKET, MARKET_SIZE, named_piles, read_piles

HAND_SIZE = 5
LAST_PILE = "Shire"
EMPTY_PILES_TO_END = 3


class Shelter(Rule["Kingdom"]):
    """The next attack on this player fails."""

    ruler: Ruler

    @instead("attack", when=lambda self, victim, card: victim is self.ruler)
    def ward_off(self, victim: Ruler, card: Attack) -> bool:
        return False


class Kingdom(Game):
    """Buy cards for your deck, and with them buy land. When the Shires run out, the most points win."""

    players: int = option(2, minimum=2, maximum=4, help="How many rule.")
    market: str = option(
        FIRST_MARKET,
        help="Up to ten cards, with commas between, or random. Each game draws the rest.",
        suggestions=("random",),
    )

    rulers: TurnOrder[Ruler]
    supply: dict[str, Pile[Holding]]
    box: list[Pile[Holding]]
    """The piles from which a random market is drawn."""
    trashed: Pile[Holding]
    actions: int = 0
    buys: int = 0
    coins: int = 0

    def setup(self) -> None:
        self.rulers = TurnOrder(Ruler() for _ in range(self.players))
        piles, starters = read_piles(self.players)
        self.supply = {name: piles.pop(name) for name in BASICS}
        named = named_piles(self.market, list(piles))
        self.supply |= {name: piles.pop(name) for name in named}
        self.box = list(piles.values()) if len(named) < MARKET_SIZE else []
        for ruler in self.rulers:
            ruler.deck.take_all(card.copy() for card in starters)
            ruler.count_points()

    def begin(self) -> None:
        while len(self.supply) < len(BASICS) + MARKET_SIZE:
            pile = self.at_random(self.box)
            self.box.remove(pile)
            self.supply[pile.name] = pile
        for ruler in self.rulers:
            ruler.deck.shuffle()
            self.draw_cards(ruler, HAND_SIZE, ruler.hand)

    # The turn

    def turn(self) -> None:
        ruler = self.rulers.current
        self.actions, self.buys, self.coins = 1, 1, 0
        self.play_actions(ruler)
        self.play_treasures(ruler)
        self.buy_cards(ruler)
        self.clean_up(ruler)
        ruler.turns_taken += 1
        if not self.supply[LAST_PILE]:
            self.name_the_winner(f"the {LAST_PILE} pile ran out")
        if self.empty_piles() >= EMPTY_PILES_TO_END:
            self.name_the_winner(f"{EMPTY_PILES_TO_END} piles ran out")
        self.rulers.advance()

    def play_actions(self, ruler: Ruler) -> None:
        while self.actions:
            card = self.choose_or_pass(ruler, ruler.hand, "Play an action, or pass", legal=is_action)
            if card is None:
                break
            self.actions -= 1
            self.play(ruler, card)

    def play_treasures(self, ruler: Ruler) -> None:
        # All of them are played, so everyone knows that the cards left are no treasures.
        self.hint(ruler.hand, is_treasure)
        for card in list(ruler.hand):
            if is_treasure(card):
                self.play(ruler, card)

    def buy_cards(self, ruler: Ruler) -> None:
        while self.buys:
            pile = self.choose_or_pass(ruler, self.on_sale(self.coins), f"Buy with {self.coins}, or pass")
            if pile is None:
                break
            self.buys -= 1
            self.coins -= pile.top.cost
            self.gain(ruler, pile, ruler.discards)

    @rule
    def clean_up(self, ruler: Ruler) -> None:
        # The hand goes underneath, where rivals do not see it.
        ruler.discards.take_all(ruler.hand)
        self.discard(ruler, ruler.played)
        self.draw_cards(ruler, HAND_SIZE, ruler.hand)

    def name_the_winner(self, reason: str) -> None:
        """The most points win, and among equals the fewest turns."""
        for ruler in self.rulers:
            ruler.count_points()
        best = max((ruler.score, -ruler.turns_taken) for ruler in self.rulers.remaining)
        winners = [ruler for ruler in self.rulers.remaining if (ruler.score, -ruler.turns_taken) == best]
        if len(winners) > 1:
            self.tie(reason, between=winners)
        self.win(winners, reason)

    def on_leave(self, player: Ruler) -> None:
        self.rulers.eliminate(player)
        if player is self.rulers.current:
            self.rulers.advance()

    # Playing cards

    @rule
    def play(self, ruler: Ruler, card: Holding) -> None:
        if card not in ruler.played:
            ruler.played.add(card)
        if isinstance(card, Attack):
            self.offer_defence(ruler, card)
        self.draw_cards(ruler, card.cards, ruler.hand)
        self.actions += card.actions
        self.buys += card.buys
        self.coins += card.coins
        card.effect(self, ruler)
        if isinstance(card, Attack):
            for victim in self.rulers.others(ruler):
                self.attack(victim, card)

    @rule
    def attack(self, victim: Ruler, card: Attack) -> None:
        card.strike(self, victim)

    def offer_defence(self, ruler: Ruler, attack: Attack) -> None:
        """Every rival is asked, so that nobody learns who holds a defence."""
        for rival in self.rulers.others(ruler):
            prompt = f"Reveal a defence against the {attack}, or pass"
            if card := self.choose_or_pass(rival, rival.hand, prompt, legal=is_defence):
                self.reveal(card)
                self.rules.push(Shelter(ruler=rival))

    # Moving cards

    def draw(self, ruler: Ruler, into: Zone[Holding]) -> bool:
        """Take the top card, if there is one even after a reshuffle."""
        if not ruler.deck and not self.reshuffle(ruler):
            return False
        into.add(ruler.deck.top)
        return True

    @rule
    def reshuffle(self, ruler: Ruler) -> bool:
        ruler.deck.take_all(ruler.discards)
        ruler.deck.shuffle()
        return len(ruler.deck) > 0

    def draw_cards(self, ruler: Ruler, count: int, into: Zone[Holding]) -> None:
        for _ in range(count):
            self.draw(ruler, into)

    def discard(self, ruler: Ruler, cards: Iterable[Holding]) -> None:
        ruler.discards.take_all(cards)
        self.reveal(ruler.discards.peek())

    def force_discards(self, ruler: Ruler, count: int) -> None:
        count = min(count, len(ruler.hand))
        self.discard(ruler, self.choose_several(ruler, ruler.hand, "Discard a card", least=count, most=count))

    def trash(self, ruler: Ruler, card: Holding) -> None:
        self.trashed.add(card)
        ruler.count_points()

    def gain(self, ruler: Ruler, pile: Pile[Holding], into: Zone[Holding]) -> None:
        """Take a card from the supply, if any is left."""
        if pile:
            into.add(pile.top)
            ruler.count_points()

    def gain_one_of(self, ruler: Ruler, piles: list[Pile[Holding]], into: Zone[Holding]) -> None:
        if pile := self.choose_if_able(ruler, piles, "Gain a card"):
            self.gain(ruler, pile, into)

    # The supply

    def on_sale(self, coins: int) -> list[Pile[Holding]]:
        return [pile for pile in self.supply.values() if pile and pile.top.cost <= coins]

    def empty_piles(self) -> int:
        return sum(not pile for pile in self.supply.values())

    def dress(self, look: Look) -> None:
        look.hide("box", "turns_taken")
        look.cards(omit=("amount", "target", "spares", "dealt", "pile"))
