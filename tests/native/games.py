"""Small games, each written in a different style, that between them use the model as authors do."""
# ruff: noqa: RUF012

import enum
from dataclasses import dataclass, replace
from typing import NamedTuple

from feltwork import Card, Deck, Die, Entity, Game, Grid, Hand, Pile, Player, Point, TurnOrder, Zone


class Suit(enum.Enum):
    CUPS = enum.auto()
    COINS = enum.auto()
    SWORDS = enum.auto()


class Plain(Card):
    suit: Suit
    rank: int


class Holder(Player):
    hand: Hand[Plain]
    won: Pile[Plain]


def pack():
    return [Plain(f"{rank} of {suit.name}", suit=suit, rank=rank) for suit in Suit for rank in range(1, 7)]


class Short(Game):
    """Ends by score after a few calls of `play`."""

    max_turns = 50
    turns_left: int = 8

    def turn(self):
        self.play(self.players.current)
        self.players.advance()
        self.turns_left -= 1
        if not self.turns_left:
            self.end_by_score()


class TricksWithoutAnnotations(Game):
    def setup(self):
        self.players = TurnOrder([Holder("Ann"), Holder("Bo"), Holder("Cy")])
        self.deck = Deck(pack())
        self.table = Pile()
        self.trump = None
        self.last_winner = None
        self.history = []
        self.bids = {}
        self.voids = {player: set() for player in self.players}
        self.by_suit = dict.fromkeys(Suit, 0)

    def begin(self):
        self.deck.shuffle()
        self.trump = self.deck.top.suit
        self.deck.deal([player.hand for player in self.players], 5)
        for player in self.players:
            self.bids[player] = self.choose(player, range(4), "Bid")

    def turn(self):
        leader = self.players.current
        plays, led = {}, None
        for player in [leader, *self.players.others(leader)]:
            following = [card for card in player.hand if card.suit == led]
            if led is not None and not following:
                self.voids[player].add(led)
            card = self.choose(player, following or list(player.hand))
            led = led or card.suit
            plays[player] = card
            self.table.add(card)
        winner = max(
            plays,
            key=lambda player: (
                plays[player].suit is self.trump,
                plays[player].suit is led,
                plays[player].rank,
            ),
        )
        winner.won.take_all(self.table)
        winner.score += 2 if winner is self.last_winner else 1
        self.history.append((winner, led))
        self.by_suit[led] += 1
        self.last_winner = self.players.current = winner
        if not any(player.hand for player in self.players):
            for player, bid in self.bids.items():
                taken = sum(who == player for who, _ in self.history)
                player.score += 5 * (taken == bid) - len(self.voids[player]) + max(self.by_suit.values())
            self.end_by_score()


class ZonesAsSequences(Short):
    players: TurnOrder[Holder]
    deck: Deck[Plain]
    market: Pile[Plain]
    stacks: list[Pile[Plain]]
    by_suit: dict[Suit, Pile[Plain]]

    def setup(self) -> None:
        self.players = TurnOrder(Holder() for _ in range(3))
        self.deck = Deck(pack() + pack())
        self.by_suit = {suit: Pile() for suit in Suit}

    def begin(self) -> None:
        self.deck.shuffle()
        for card in self.deck[-4:]:
            self.market.add(card)

    def follows(self, card: Plain) -> bool:
        return card.rank >= min(each.rank for each in self.market)

    def play(self, player: Holder) -> None:
        for other, card in zip(self.players, self.deck[::-1], strict=False):
            other.hand.add(card)
        card = self.choose_if_able(player, player.hand, legal=self.follows)
        if card:
            self.by_suit[card.suit].add(card)
        if self.confirm(player):
            self.stacks.append(Pile(self.choose_several(player, player.hand, most=2)))
        if self.stacks:
            self.choose(player, self.stacks).shuffle()
        first, *rest = sorted(self.market, key=lambda each: each.rank)
        zone: Zone[Plain] = player.hand if first.rank % 2 else self.market
        player.score += (
            len(zone) + len(rest) + sum(each.rank * place for place, each in enumerate(reversed(self.market)))
        )
        player.score += (
            sum(len(pile) for pile in self.by_suit.values())
            + sum(each.score for each in self.players[1:]) % 3
        )
        player.score += sum(pile.top.rank for pile in self.stacks if pile)


class Shield(Entity):
    strength: int = 2


class Poison(Entity):
    doses: list[int]


class Unit(Entity):
    health: int = 3
    gear: list[str | None] = [None, None]
    counters: dict[str, float] = {"rage": 0}
    owner: "General | None" = None
    loot: Pile["Spell"]


class General(Player):
    hand: Hand["Spell"]
    units: list[Unit]


class Spell(Card):
    cost: int = 1

    def cast(self, game, caster):
        game.log(f"{caster} casts {self}")


class Summon(Spell):
    def cast(self, game, caster):
        super().cast(game, caster)
        caster.units.append(Unit("Imp", health=self.cost, owner=caster))


class Ward(Spell):
    def cast(self, game, caster):
        if unit := game.choose_or_pass(caster, caster.units):
            unit.attach(Shield())
            unit.gear[self.cost % 2] = "helm"
            unit.counters["rage"] += 0.5
            unit.loot.add(Spell("Coin"))


class Venom(Spell):
    def cast(self, game, caster):
        for unit in game.players.after(caster).units:
            if shield := unit.component(Shield):
                unit.detach(shield)
            else:
                (unit.component(Poison) or unit.attach(Poison())).doses.append(self.cost)
        caster.hand.add(Summon("Summon", cost=4))


class ThingsMadeInPlay(Short):
    players: TurnOrder[General]
    deck: Deck[Spell]
    spent: Pile[Spell]
    turns_left: int = 14

    def setup(self) -> None:
        self.players = TurnOrder([General(), General()])
        self.deck = Deck(
            kind(kind.__name__, cost=cost) for kind in (Summon, Ward, Venom) for cost in range(1, 7)
        )

    def begin(self) -> None:
        self.deck.shuffle()

    def play(self, player: General) -> None:
        player.hand.add(self.deck.draw())
        spell = self.choose(player, player.hand)
        self.spent.add(spell)
        spell.cast(self, player)
        for unit in player.units:
            poison = unit.component(Poison)
            unit.health -= sum(poison.doses) if poison else 0
            player.score += unit.gear.count("helm") + len(unit.loot) + round(unit.counters["rage"] * 3)
        player.units = [unit for unit in player.units if unit.health > 0]
        player.score += len(player.units) + Die(4).roll()


@dataclass(frozen=True)
class Bid:
    amount: int


@dataclass(frozen=True)
class Trade:
    give: Suit
    take: Suit


@dataclass(frozen=True)
class Fold: ...


class Offer(NamedTuple):
    bidder: Player
    bid: Bid


FOLD = Fold()


class MovesAsRecords(Short):
    players: TurnOrder[Player]
    best: Offer | None = None
    last: Bid | Trade | Fold | None = None

    def setup(self) -> None:
        self.players = TurnOrder([Player(), Player()])
        self.default = FOLD

    def play(self, player: Player) -> None:
        moves: list[Bid | Trade | Fold] = [FOLD]
        moves += [Bid(amount) for amount in range(3)]
        moves.extend(Trade(give, take) for give in Suit for take in Suit if give is not take)
        move = self.choose(player, moves, legal=lambda move: move != self.last)
        match move:
            case Bid(amount) if not self.best or amount > self.best.bid.amount:
                self.best = Offer(player, replace(move, amount=amount + 1))
            case Trade(Suit.CUPS, take):
                player.score += take.value
            case Fold():
                player.score -= move is self.default
        self.last = move
        if self.best:
            self.best.bidder.score += 1
        calls = self.choose_together(self.players, lambda each: ("rock", "paper", "scissors"))
        player.score += len(set(calls))


class Stone(NamedTuple):
    owner: Player
    height: int


class BoardWithoutAnnotations(Short):
    def setup(self):
        self.players = TurnOrder([Player(), Player()])
        self.board = Grid(4, 4, None)
        self.heat = [[0] * 4 for _ in range(4)]
        self.kings = [None] * 2
        self.die = Die(["hit", "hit", "miss"])
        self.seen = set()

    def group(self, point, found):
        found.add(point)
        for other in self.board.neighbours(point):
            if other not in found and self.board[other]:
                self.group(other, found)
        return found

    def play(self, player):
        point = self.choose(player, self.board.points, legal=lambda point: self.board[point] is None)
        self.board[point] = Stone(player, self.at_random([1, 2, 3]))
        self.kings[player.index] = self.kings[player.index] or point
        self.heat[point.y][point.x] += 0.5
        self.seen.add(tuple(stone is not None for stone in self.board.cells))
        if self.die.roll() == "hit":
            player.score += len(self.group(point, set())) + self.board.longest_line(point)
        player.score += self.kings[player.index].x + len(self.seen) + int(sum(map(sum, self.heat)))
        player.score += Point(0, 0) in self.group(point, set())


class Trader(Player):
    def __init__(self, name, coins):
        super().__init__(name)
        self.coins = coins
        self.goods = {}
        self.hand = Hand()
        self.rival = None


class PlayersWithConstructors(Short):
    PRICES = {"silk": 3, "tea": 1}

    def setup(self):
        self.players = TurnOrder(Trader(name, 5) for name in "AB")
        self.deck = Deck(pack())
        self.shared = self.alias = []
        self.cards = []

    def play(self, player):
        good = self.choose(
            player, list(self.PRICES), legal=lambda good: self.PRICES[good] <= player.coins + 3
        )
        player.coins += 2 - self.PRICES[good]
        player.goods[good] = player.goods.get(good, 0) + 1
        player.hand.add(self.deck.draw_at_random())
        player.rival = self.choose(player, self.players.others(player))
        self.shared.append(good)
        self.cards.append(Plain("Extra", suit=Suit.CUPS, rank=len(self.alias)))
        player.score += sum(card.rank for card in player.hand) + player.rival.coins + len(self.alias)
        player.score += (
            max(player.goods.values()) + self.cards[0].rank + self.choose(player, player.hand).rank
        )


class SlowGrowth(Short):
    """Makes far more garbage than the heap holds, while aliases and cycles stay alive."""

    max_turns = 1000
    turns_left: int = 300
    players: TurnOrder[General]
    rows: list[list[int]]
    index: dict[tuple[int, int], Unit]

    def setup(self) -> None:
        self.players = TurnOrder([General(), General()])

    def play(self, player: General) -> None:
        row = [number for number in range(3000) if number % 500 == 0 or self.turns_left % 2][:5]
        self.rows = [*self.rows[-4:], row, row]
        self.rows[0].append(self.choose(player, row))
        unit = self.index.setdefault((self.turns_left % 40, player.index), Unit(owner=player))
        unit.health += 1
        player.units = [*player.units[-3:], unit]
        if self.turns_left % 7 == 0:
            self.index.pop(next(iter(self.index)))
        player.score += sum(self.rows[1]) + sum(each.health for each in player.units if each.owner is player)


class WordsAmongCards(Short):
    last: Plain | str = "nothing"

    def setup(self):
        self.players = TurnOrder([Holder(), Holder()])
        self.deck = Deck(pack())

    def begin(self):
        self.deck.shuffle()
        self.deck.deal([player.hand for player in self.players], 3)

    def play(self, player):
        options = [*player.hand, "draw", "pass", *self.players, Suit.CUPS, 0, 1]
        pick = self.choose(player, options, legal=lambda each: each not in player.hand or each.rank > 1)
        if pick == "draw":
            player.hand.add(self.deck.draw())
        elif isinstance(pick, Player):
            pick.score += 1
        elif pick in (0, 1):
            player.score += pick
        elif pick not in ("pass", Suit.CUPS):
            player.hand.remove(pick)
            player.won.add(pick)
            player.score += pick.rank
            self.last = pick
        if (shown := self.choose(player, list(player.hand) + ["none"])) != "none":  # noqa: RUF005
            self.reveal(shown)


GAMES = [
    WordsAmongCards,
    TricksWithoutAnnotations,
    ZonesAsSequences,
    ThingsMadeInPlay,
    MovesAsRecords,
    BoardWithoutAnnotations,
    PlayersWithConstructors,
    SlowGrowth,
]
