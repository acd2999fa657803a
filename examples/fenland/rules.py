"""Fenland, a game of trading and building. rules.md explains it to players."""

from collections import Counter
from collections.abc import Callable, Iterable

from feltwork import Board, Deck, Die, Game, Look, Node, Pile, Shape, TurnOrder, measure, option, read_cards

from .pieces import COLOURS, COSTS, LAND, NUMBERS, Favour, Fenner, Field, Good, Hall, Hut, Offer, Ware

FLOOD = 7
FULL_HAND = 7
MOST = {"causeway": 15, "hut": 5, "hall": 4}


class Fenland(Game):
    """Settle a marsh, trade what it yields, and link your huts with causeways."""

    players: int = option(4, minimum=3, maximum=4, help="How many settle.")
    goal: int = option(10, minimum=3, maximum=12, help="The points that win.")
    rate: int = option(4, minimum=2, maximum=6, help="How many of a good the bank takes for one.")
    offers: int = option(2, minimum=0, maximum=5, help="How many offers a player may make in a turn.")
    years: int = option(150, minimum=1, maximum=1000, help="Turns each before the sea comes in.")

    fenners: TurnOrder[Fenner]
    land: Board[Field | None]
    causeways: Board[Fenner | None]
    buildings: Board[Hut | None]
    fog: Node
    dice: list[Die[int]]
    bank: dict[Good, Pile[Ware]]
    favours: Deck[Favour]
    discards: Pile[Favour]
    longest_causeway: Fenner | None = None
    most_lanterns: Fenner | None = None
    turns_taken: int = 0

    def setup(self) -> None:
        colours = ["red", "blue", "white", "purple"][: self.players]
        self.fenners = TurnOrder(Fenner(colour.title(), colour=colour) for colour in colours)
        cells, corners, edges = Shape.parse("hexagonal:3").layers()
        self.land, self.buildings, self.causeways = (
            Board(cells, None),
            Board(corners, None),
            Board(edges, None),
        )
        self.dice = [Die(6), Die(6)]
        self.bank = {
            good: Pile(Ware(good.title(), good=good, colour=COLOURS[good]) for _ in range(19))
            for good in Good
        }
        self.favours = Deck(read_cards("favours.csv", Favour))

    def begin(self) -> None:
        self.favours.shuffle()
        numbers = self.shuffled(NUMBERS)
        for cell, good in zip(self.land.points, self.shuffled(LAND), strict=True):
            if good:
                self.land[cell] = Field(good, numbers.pop())
            else:
                self.fog = cell
        for fenner in self.fenners:
            self.settle(fenner)
        for fenner in reversed(self.fenners):
            for cell in self.land.touching(self.settle(fenner)):
                if field := self.land[cell]:
                    self.supply(fenner, field.good, 1)
        self.survey()

    def settle(self, fenner: Fenner) -> Node:
        corner = self.choose(fenner, self.buildings.points, "Build a hut", legal=self.has_room)
        self.buildings[corner] = Hut(fenner)
        fenner.score += 1
        self.causeways[self.choose(fenner, self.causeways.touching(corner), "Lay a causeway")] = fenner
        return corner

    def turn(self) -> None:
        fenner = self.fenners.current
        roll = sum(die.roll() for die in self.dice)
        self.log(f"{fenner} rolls {roll}")
        if roll == FLOOD:
            self.flood()
            self.move_fog(fenner)
        else:
            self.harvest(roll)
        self.act(fenner)
        self.turns_taken += 1
        if self.turns_taken == self.years * self.players:
            self.end_by_score("the sea came in")
        self.fenners.advance()

    def act(self, fenner: Fenner) -> None:
        """Build and trade, in any order. You may play one favour, but not once you have bought one."""
        offers, may_play = 0, True
        while True:
            self.claim_victory(fenner)
            goods = fenner.goods
            actions: list[str | Favour] = [
                thing for thing, cost in COSTS.items() if goods >= cost and self.is_left(fenner, thing)
            ]
            if any(count >= self.rate for count in goods.values()):
                actions.append("bank")
            if goods and offers < self.offers:
                actions.append("offer")
            if may_play:
                actions += [favour for favour in fenner.favours if favour.name != "Relic"]
            match self.choose_or_pass(fenner, actions, "Build, trade or play, or pass to end your turn"):
                case None:
                    return
                case "bank":
                    self.trade_with_bank(fenner)
                case "offer":
                    offers += 1
                    self.haggle(fenner)
                case Favour() as favour:
                    may_play = False
                    self.play(fenner, favour)
                case "favour":
                    may_play = False
                    self.pay(fenner, COSTS["favour"].elements())
                    fenner.favours.add(self.favours.draw())
                case str(thing):
                    self.pay(fenner, COSTS[thing].elements())
                    self.build(fenner, thing)

    # The dice

    def harvest(self, roll: int) -> None:
        for cell in self.land.points:
            field = self.land[cell]
            if field and field.number == roll and cell != self.fog:
                for corner in self.buildings.touching(cell):
                    if building := self.buildings[corner]:
                        self.supply(building.owner, field.good, building.size)

    def flood(self) -> None:
        for fenner in self.fenners:
            if len(fenner.hand) > FULL_HAND:
                for left in range(len(fenner.hand) // 2, 0, -1):
                    ware = self.choose(fenner, fenner.hand, f"The flood takes half: discard {left} more")
                    self.bank[ware.good].add(ware)

    def move_fog(self, fenner: Fenner) -> None:
        self.fog = self.choose(fenner, self.land.points, "Move the fog", legal=lambda cell: cell != self.fog)
        beside = {self.owner_of(corner) for corner in self.buildings.touching(self.fog)}
        victims = [other for other in self.fenners.others(fenner) if other in beside and other.hand]
        if victim := self.choose_if_able(fenner, victims, "Take a card from"):
            fenner.hand.add(victim.hand.draw_at_random())

    # Building

    def owner_of(self, corner: Node) -> Fenner | None:
        building = self.buildings[corner]
        return building.owner if building else None

    def has_room(self, corner: Node) -> bool:
        return not any(self.buildings[near] for near in [corner, *self.buildings.neighbours(corner)])

    def reaches(self, fenner: Fenner, corner: Node) -> bool:
        """Whether a player has built on a corner, or it is free and a causeway of theirs leads to it."""
        if owner := self.owner_of(corner):
            return owner is fenner
        return any(self.causeways[edge] is fenner for edge in self.causeways.touching(corner))

    def sites(self, fenner: Fenner, thing: str) -> list[Node]:
        reached = [corner for corner in self.buildings.points if self.reaches(fenner, corner)]
        if thing == "causeway":
            built = self.causeways.cells.count(fenner)
            edges = {edge for corner in reached for edge in self.causeways.touching(corner)}
            sites = [edge for edge in sorted(edges) if not self.causeways[edge]]
        elif thing == "hut":
            built = self.buildings.cells.count(Hut(fenner))
            sites = [corner for corner in reached if self.has_room(corner)]
        else:
            built = self.buildings.cells.count(Hall(fenner))
            sites = [corner for corner in reached if self.buildings[corner] == Hut(fenner)]
        return sites if built < MOST[thing] else []

    def is_left(self, fenner: Fenner, thing: str) -> bool:
        return bool(self.favours if thing == "favour" else self.sites(fenner, thing))

    def build(self, fenner: Fenner, thing: str) -> None:
        site = self.choose_if_able(fenner, self.sites(fenner, thing), f"Place the {thing}")
        if site is None:
            return
        if thing == "causeway":
            self.causeways[site] = fenner
        else:
            self.buildings[site] = Hut(fenner) if thing == "hut" else Hall(fenner)
            fenner.score += 1
        self.survey()

    def survey(self) -> None:
        """Measure everyone's causeways, since a hut may cut a rival's in two."""
        for each in self.fenners:
            each.causeway = max(self.walk(each, corner, []) for corner in self.buildings.points)
        self.longest_causeway = self.award(self.longest_causeway, lambda each: each.causeway, least=5)

    def walk(self, fenner: Fenner, corner: Node, walked: list[Node]) -> int:
        """The longest walk on from a corner that treads no causeway twice, and passes no rival's door."""
        longest = len(walked)
        if not walked or self.owner_of(corner) in (None, fenner):
            for edge in self.causeways.touching(corner):
                if self.causeways[edge] is fenner and edge not in walked:
                    one, other = self.buildings.touching(edge)
                    longest = max(
                        longest, self.walk(fenner, other if one == corner else one, [*walked, edge])
                    )
        return longest

    # Goods and trade

    def supply(self, fenner: Fenner, good: Good, count: int) -> None:
        pile = self.bank[good]
        if count := min(count, len(pile)):
            fenner.hand.take_all(pile.draw(count))
            self.log(f"{fenner} takes {count} {good}")

    def pay(self, fenner: Fenner, goods: Iterable[Good], to: Fenner | None = None) -> None:
        for good in goods:
            ware = next(ware for ware in fenner.hand if ware.good == good)
            self.reveal(ware)
            (to.hand if to else self.bank[good]).add(ware)

    def take_any(self, fenner: Fenner) -> None:
        if good := self.choose_if_able(fenner, [good for good in Good if self.bank[good]], "Take a good"):
            self.supply(fenner, good, 1)

    def trade_with_bank(self, fenner: Fenner) -> None:
        plenty = [good for good, count in fenner.goods.items() if count >= self.rate]
        self.pay(fenner, [self.choose(fenner, plenty, f"Give the bank {self.rate}")] * self.rate)
        self.take_any(fenner)

    def propose(self, fenner: Fenner) -> Offer:
        give = self.choose_several(fenner, fenner.goods.elements(), "Give one or two", least=1, most=2)
        others = [good for good in Good if good not in give]
        offer = Offer(give, self.choose_several(fenner, others * 2, "Ask for one or two", least=1, most=2))
        self.log(f"{fenner} offers {offer}")
        return offer

    def haggle(self, fenner: Fenner) -> None:
        """Make an offer. Each rival declines, accepts or counters, and you may close one of the deals."""
        offer = self.propose(fenner)
        deals: dict[Fenner, Offer] = {}
        for rival in self.fenners.others(fenner):
            answers = ["decline"]
            if rival.goods >= Counter(offer.get):
                answers.append("accept")
            if rival.hand:
                answers.append("counter")
            answer = self.choose(rival, answers, f"{fenner} offers {offer}")
            if answer == "accept":
                deals[rival] = offer
            elif answer == "counter":
                counter = self.propose(rival)
                deals[rival] = Offer(give=counter.get, get=counter.give)
        if not deals:
            return
        able = [rival for rival, deal in deals.items() if fenner.goods >= Counter(deal.give)]
        terms = "; ".join(f"{deals[rival]} with {rival}" for rival in able)
        if partner := self.choose_or_pass(fenner, able, f"Close a deal, or pass. {terms}"):
            self.pay(fenner, deals[partner].give, to=partner)
            self.pay(partner, deals[partner].get, to=fenner)

    # Favours and points

    def play(self, fenner: Fenner, favour: Favour) -> None:
        self.discards.add(favour)
        match favour.name:
            case "Lantern":
                fenner.lanterns += 1
                self.most_lanterns = self.award(self.most_lanterns, lambda each: each.lanterns, least=3)
                self.move_fog(fenner)
            case "Diggers":
                for _ in range(2):
                    self.build(fenner, "causeway")
            case "Windfall":
                for _ in range(2):
                    self.take_any(fenner)
            case "Tithe":
                good = self.choose(fenner, list(Good), "Name a good")
                for rival in self.fenners.others(fenner):
                    self.hint(rival.hand, lambda ware: ware.good == good)
                    self.pay(rival, [good] * rival.goods[good], to=fenner)

    def award(self, holder: Fenner | None, size: Callable[[Fenner], int], least: int) -> Fenner | None:
        """Who now holds an award of two points. A tie leaves it with its holder, or else with nobody."""
        best = max(least, *(size(fenner) for fenner in self.fenners))
        leaders = [fenner for fenner in self.fenners if size(fenner) == best]
        winner = holder if holder in leaders else leaders[0] if len(leaders) == 1 else None
        if holder:
            holder.score -= 2
        if winner:
            winner.score += 2
        return winner

    def claim_victory(self, fenner: Fenner) -> None:
        relics = [favour for favour in fenner.favours if favour.name == "Relic"]
        if fenner.score + len(relics) >= self.goal:
            self.reveal(relics)
            fenner.score += len(relics)
            self.win(fenner, "reached the goal")

    @measure
    def halls(self) -> int:
        return sum(isinstance(building, Hall) for building in self.buildings.cells)

    def dress(self, look: Look) -> None:
        for field in filter(None, self.land.cells):
            look.piece(field, "tile", COLOURS[field.good], text=f"{field.good}\n{field.number}")
        look.piece("Hut", "house")
        look.piece("Hall", "tower")
        look.board(self.buildings, shape="house")
        look.mark(self.land, [self.fog], "pawn", "#c9cdd2", text="the fog")
        look.cards(omit="good")
        look.hide("fog", "turns_taken")
