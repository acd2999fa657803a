"""Games that use the whole of an entity during play. Each notes its answers, to compare executors by."""

import enum
from dataclasses import dataclass

from feltwork import (
    Card,
    Coin,
    Deck,
    Die,
    Entity,
    Game,
    Grid,
    Hand,
    Pile,
    Player,
    Point,
    Tally,
    Token,
    TurnOrder,
    wrapping_add,
    wrapping_multiply,
)


class Weather(enum.Enum):
    SUN = 1
    RAIN = 2


class Suit(enum.IntEnum):
    CUPS = 7


@dataclass(frozen=True)
class Price:
    gold: int


class Noting(Game):
    """Folds every answer into the score of the first player."""

    notes: int = 0
    turns: int = 0

    def note(self, *answers):
        for answer in answers:
            self.notes = wrapping_add(wrapping_multiply(self.notes, 1_000_003), int(answer))

    def turn(self):
        player = self.players.current
        self.act(player, self.choose(player, (0, 1, 2)))
        self.turns += 1
        if self.turns == 8:
            self.players[0].score = self.notes % 1_000_003
            self.end_by_score()
        self.players.advance()


class Listed(Card):
    tags: list[str]


class Goblin(Entity):
    tags = "monster"


class Marks(Noting):
    def setup(self):
        self.players = TurnOrder([Player(tags=["red", "first"]), Player(tags="blue")])
        self.things = [Listed("a", tags=["red"]), Card("b", tags={"x", "red"}), Goblin(), Entity()]
        self.set_property("weather", Weather.SUN)
        self.set_property("spot", Point(1, 2))
        self.set_property("unreadable", len)

    def act(self, player, pick):
        tag = ("red", "blue", "monster")[pick]
        self.things.append(Listed("c", tags=[tag]) if pick else Goblin(tags=(tag, "new", tag)))
        self.things.append(Token(tags=tag))
        for thing in [player, *self.things]:
            self.note(thing.has_tag(tag), thing._marks)
            if thing.has_tag(tag):
                thing.remove_tag(tag)
            else:
                thing.add_tag(tag)
        player.set_property("count", player.get_property("count", 0) + pick)
        player.score += player.get_property("count", 0)
        player.set_property("route", [*player.get_property("route", []), pick])
        self.note(sum(player.get_property("route", [0])))
        player.set_property("share", player.get_property("share", 0.25) * 1.5)
        player.set_property("keen", not player.get_property("keen", False))
        self.note(player.get_property("word", "none") == "red", player.has_property("friend"))
        player.set_property("word", tag)
        player.set_property("friend", self.players.next if pick else None)
        player.set_property("suit", Suit.CUPS)
        player.set_property("price", Price(pick))
        friend = player.get_property("friend", None)
        self.note(friend is self.players.next, player.get_property("price", Price(9)).gold)
        self.note(player.get_property("suit", 0), self.get_property("weather", Weather.RAIN).value)
        self.set_property("weather", Weather.RAIN if pick else Weather.SUN)
        self.set_property("spot", self.get_property("spot", Point(0, 0)) + (pick, 1))  # noqa: RUF005
        if pick == 2:
            self.note(player.get_property("friend", player).index)
            player.remove_property("friend")
        self.note(player.get_property("share", 0.0) * 100, player._marks, self._marks)


class Hex(Entity):
    neighbours: list["Hex"]


class Pieces(Noting):
    def setup(self):
        self.players = TurnOrder([Player(components=[Tally(2, "gold", maximum=5)]) for _ in range(2)])
        self.robber, self.coin, self.die = Token("robber"), Coin(), Die(6)
        self.hexes = [Hex(), Hex(), Hex()]

    def act(self, player, pick):
        gold = player.component(Tally)
        self.note(gold.add(pick), gold.try_take(3), gold.holder is player)
        try:
            gold.take(2)
        except ValueError:
            gold.reset()
        self.robber.move_to(self.hexes[pick])
        player.attach(Tally(pick, minimum=None)).take(4)
        self.note(sum(tally.value for tally in player.components_of(Tally)))
        self.note(len(self.hexes[0].components), self.robber.holder is self.hexes[1])
        if self.coin.toss() == "heads":
            self.coin.turn_over()
            self.robber.remove()
        self.die.turn_to(pick + 1)
        self.note(self.coin.heads, self.die.value, self.robber.holder is None)
        self.log(self.tree())


class Stats:
    def __init__(self, luck):
        self.luck, self.history = luck, [1]


class Spell(Card):
    cost: int
    target: Player | None = None
    home: Pile[Card] | None = None


class Unit(Entity):
    fuel: Tally
    loot: Pile[Spell]
    place: Hex | None = None
    gear: dict[str, list[Token]]
    followers: set[Token]
    pair: tuple[int, Token]

    def __init__(self, name, **fields):
        super().__init__(name, fuel=Tally(3), pair=(1, Token("half")), **fields)
        self.stats, self.map, self.die = Stats(2), Grid(2, 2, 0), Die(1000)
        self.gear["belt"] = [Token("knife", tags="sharp")]
        self.followers.update([Token("dog"), Token("cat")])


class General(Player):
    hand: Hand[Spell]
    units: list[Unit]


class Wholes(Noting):
    board: Grid[Token | None]
    deck: Deck[Spell]
    discards: Pile[Card]

    def setup(self):
        self.players = TurnOrder([General(), General()])
        self.deck = Deck(Spell("Bolt", cost=number % 3, extras={"art": "bolt.png"}) for number in range(9))
        self.board = Grid(3, 1, None)
        self.hexes = [Hex() for _ in range(40)]
        for before, after in zip(self.hexes, self.hexes[1:], strict=False):
            before.neighbours.append(after)
            after.neighbours.append(before)
        self.notebook = {"a": 1, "b": "two"}
        self.scout = Unit("scout", place=self.hexes[0])

    def begin(self):
        self.deck.shuffle()

    def act(self, player, pick):
        card = self.deck.draw()
        player.hand.add(card)
        card.target, card.home = player, self.discards
        card.attach(Token("mark", tags="sharp")).set_property("rider", Token("flea"))
        self.board[pick, 0] = Token("stone")
        self.search(player, pick)
        self.copy_a_card(player, card)
        self.copy_a_unit(player, pick)

    def search(self, player, pick):
        for token in self.find_all(Token):
            self.note(token._serial)
        self.note(
            len(self.hexes[0].find_all(Hex)), len(self.find_all(tag="sharp")), len(player.hand.find_all())
        )
        self.note(len(self.find_all(lambda entity: len(entity.components) == pick)))
        self.note(self.hexes[0].component("nothing") is None, len(player.components_of("gold")))
        spell = self.find(Spell, where=lambda spell: spell.cost == pick)
        self.note(-1 if spell is None else spell._number, self.find("deck") is self.deck)
        self.note(len(self.board.find_all("stone")), self.find(Token, name="flea") is None)

    def copy_a_card(self, player, card):
        twin = card.copy()
        self.note(twin.is_like(card), twin.cost, twin.target is player, twin.home is self.discards)
        self.note(twin.components[0].holder is twin, twin._serial, twin in player.hand, twin._face)
        self.discards.add(twin)
        self.note(twin._face == card._face, card.is_like(self.deck[0]), self.deck[0].is_like(self.discards))
        twin.components[0].get_property("rider", twin.components[0]).add_tag("fed")
        self.note(twin.is_like(card), player.hand.copy().is_like(player.hand))

    def copy_a_unit(self, player, pick):
        original = player.units[-1] if player.units else self.scout
        original.loot.add(Spell("Gem", cost=pick))
        twin = original.copy()
        self.note(twin.is_like(original), twin.place is original.place, twin.fuel is original.fuel)
        self.note(twin.loot.top is original.loot.top, len(twin.loot), twin.map is original.map)
        if pick == 0:
            twin.map[0, 1] += 1
        elif pick == 1:
            twin.stats.history.append(pick)
        else:
            twin.gear["belt"][0].add_tag(("blunt", "rusty")[self.turns % 2])
        self.note(twin.is_like(original), twin.die.roll(), original.die.roll())
        player.units.append(twin)
        double = player.copy()
        self.note(double.is_like(player), double.hand.owner is double, double.units[0] is player.units[0])


class Forester(Player):
    properties: list[int]

    def __init__(self):
        super().__init__()
        self.holder = 3


class Grove(Card):
    copy: int
    tree: Token
    holder: Player


class Shadows(Noting):
    def setup(self):
        self.players = TurnOrder([Forester(), Forester()])
        self.stall = Hex(find=2)

    def begin(self):
        self.tree = Token("oak")

    def act(self, player, pick):
        grove = Grove("grove", copy=pick, tree=self.tree, holder=player)
        player.properties.append(grove.copy + player.holder + self.stall.find)
        player.attach(grove)
        self.note(sum(player.properties), grove.holder.index, grove.tree.holder is None)
        self.note(player.copy().is_like(player))


GAMES = (Marks, Pieces, Wholes, Shadows)
