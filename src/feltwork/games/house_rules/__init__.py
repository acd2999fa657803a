"""House Rules, in which the cards change the rules. They are in house_rules.csv."""

from feltwork import (
    Deck,
    FeltworkError,
    Game,
    Pile,
    Tableau,
    TurnOrder,
    after,
    before,
    option,
    query,
    read_cards,
    rule,
)

from . import actions, cards
from .actions import Playing, Veto, Vetoing
from .cards import Goal, HouseCard, HouseRule, Lodger, Thing, Wish

OPENING_HAND = 3
NO_LIMIT = 1000

KINDS = {
    "thing": Thing,
    "goal": Wish,
    "hoard": cards.Hoard,
    "extra draws": cards.ExtraDraws,
    "extra plays": cards.ExtraPlays,
    "hand limit": cards.HandLimit,
    "allowance": cards.Allowance,
    "reward": cards.Reward,
    "presents": cards.Presents,
    "windfall": actions.Windfall,
    "hurry": actions.Hurry,
    "borrow": actions.Borrow,
    "claim": actions.Claim,
    "swap": actions.Swap,
    "repeal": actions.Repeal,
    "holiday": actions.Holiday,
    "freeze": actions.Freeze,
    "skip": actions.Skip,
    "reverse": actions.Reverse,
    "veto": Veto,
}


class HouseRules(Game):
    """Draw a card and play a card, until the cards say otherwise. Meet the goal of the moment to win."""

    players: int = option(3, minimum=2, maximum=5, help="How many share the house.")

    lodgers: TurnOrder[Lodger]
    deck: Deck[HouseCard]
    discards: Pile[HouseCard]
    pending: Pile[HouseCard]
    """The card that is being played, and the vetoes on top of it."""
    goal: Tableau[Goal]
    house: Tableau[HouseRule]
    drawn: int = 0
    played: int = 0

    def setup(self) -> None:
        self.lodgers = TurnOrder(Lodger() for _ in range(self.players))
        self.deck = Deck(read_cards("house_rules.csv", KINDS, by="Kind"))
        things = {card.name for card in self.deck if isinstance(card, Thing)}
        for card in self.deck:
            if isinstance(card, Wish) and not (card.needs and things.issuperset(card.needs)):
                raise FeltworkError(f"house_rules.csv: {card} must need things from {sorted(things)}.")

    def begin(self) -> None:
        self.deck.shuffle()
        self.deck.deal([lodger.hand for lodger in self.lodgers], OPENING_HAND)

    def turn(self) -> None:
        lodger = self.lodgers.current
        self.start_turn(lodger)
        while lodger.hand and self.played < self.play_limit():
            self.play(lodger, self.choose(lodger, lodger.hand, "Play a card"))
        self.end_turn(lodger)

    # The basic rules, which cards modify

    @query
    def draw_limit(self) -> int:
        return 1

    @query
    def play_limit(self) -> int:
        return 1

    @query
    def hand_limit(self) -> int:
        return NO_LIMIT

    @query
    def meets_goal(self, lodger: Lodger) -> bool:
        return False

    # What can happen, which cards answer

    @rule
    def start_turn(self, lodger: Lodger) -> None:
        self.drawn = self.played = 0

    @rule
    def draw(self, lodger: Lodger) -> None:
        if self.deck:
            lodger.hand.add(self.deck.draw())

    @rule
    def play(self, lodger: Lodger, card: HouseCard) -> None:
        """Put a card on the stack, and vetoes on top for as long as they come. The newest goes first."""
        self.played += 1
        self.pending.add(card)
        newest = self.rules.push(Playing(lodger=lodger, card=card))
        while answer := self.react(self.lodgers.others(newest.lodger), vetoes, f"Veto {newest.card}?"):
            rival, veto = answer
            self.pending.add(veto)
            newest = self.rules.push(Vetoing(lodger=rival, card=veto, target=newest))
        self.rules.resolve()
        self.discards.take_all(self.pending)

    @rule
    def collect(self, lodger: Lodger, thing: Thing) -> None:
        lodger.room.add(thing)
        self.log(f"{lodger} has the {thing}")

    @rule
    def set_goal(self, goal: Goal) -> None:
        self.discards.take_all(self.goal)
        self.goal.add(goal)

    @rule
    def end_turn(self, lodger: Lodger) -> None:
        self.discard_to_limit(lodger)
        self.lodgers.advance()

    # What follows

    @before(draw)
    def reshuffle(self, lodger: Lodger) -> None:
        if self.discards and not self.deck:
            self.deck.take_all(self.discards)
            self.deck.shuffle()

    @after(start_turn)
    def open_the_turn(self, lodger: Lodger) -> None:
        self.apply_limits(lodger)

    @after(play)
    def take_stock(self, lodger: Lodger, card: HouseCard) -> None:
        """A lodger who alone meets the goal wins, in anyone's turn. Otherwise, new limits hold at once."""
        winners = [each for each in self.lodgers if self.meets_goal(each)]
        if len(winners) == 1:
            self.win(winners[0], "met the goal")
        self.apply_limits(lodger)

    def apply_limits(self, lodger: Lodger) -> None:
        while self.drawn < self.draw_limit():
            self.drawn += 1
            self.draw(lodger)
        for rival in self.lodgers.others(lodger):
            self.discard_to_limit(rival)

    def draw_several(self, lodger: Lodger, count: int) -> None:
        for _ in range(count):
            self.draw(lodger)

    def discard_to_limit(self, lodger: Lodger) -> None:
        while len(lodger.hand) > self.hand_limit():
            self.discards.add(self.choose(lodger, lodger.hand, f"Discard down to {self.hand_limit()}"))

    def evaluate(self, seat: int) -> float:
        return len(self.lodgers[seat].room)


def vetoes(lodger: Lodger) -> list[HouseCard]:
    return [card for card in lodger.hand if isinstance(card, Veto)]
