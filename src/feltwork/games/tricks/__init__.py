"""Tricks, a skateboarding card game. Its cards are in tricks.csv."""

from feltwork import Card, Deck, Die, Game, Hand, Pile, Player, TurnOrder, option, read_cards

OPENING_HAND = 3
FULL_HAND = 5


class Trick(Card):
    difficulty: int
    points: int


class Skater(Player):
    hand: Hand[Trick]


class Tricks(Game):
    """Land tricks by rolling over their difficulty, and chain them if you dare. First to the goal wins."""

    players: int = option(2, minimum=2, maximum=5, help="How many skate.")
    goal: int = option(15, minimum=1, help="The score that wins.")
    boost: int = option(2, minimum=0, maximum=6, help="What a discard adds to the roll.")
    rounds: int = option(50, minimum=1, maximum=1000, help="Turns each before the park closes.")

    skaters: TurnOrder[Skater]
    deck: Deck[Trick]
    combo: Pile[Trick]
    discards: Pile[Trick]
    die: Die[int]
    turns_taken: int = 0

    def setup(self) -> None:
        self.skaters = TurnOrder(Skater() for _ in range(self.players))
        self.deck = Deck(read_cards("tricks.csv", Trick))
        self.die = Die(6)

    def begin(self) -> None:
        self.deck.shuffle()
        self.deck.deal([skater.hand for skater in self.skaters], OPENING_HAND)

    def turn(self) -> None:
        skater = self.skaters.current
        self.draw(skater)
        skater.score += self.skate(skater)
        self.discards.take_all(self.combo)
        if skater.score >= self.goal:
            self.win(skater, "reached the goal")
        self.turns_taken += 1
        if self.turns_taken == self.rounds * self.players:
            self.end_by_score("the park closed")
        self.skaters.advance()

    def draw(self, skater: Skater) -> None:
        skater.hand.add(self.deck.draw())
        if not self.deck:
            self.deck.take_all(self.discards)
            self.deck.shuffle()

    def skate(self, skater: Skater) -> int:
        """Attempt tricks until you stop or fall. Gives the points earned."""
        points = 0
        while skater.hand:
            trick = self.next_trick(skater)
            if trick is None:
                break
            self.combo.add(trick)
            if not self.attempt(skater, trick):
                self.log(f"{skater} falls")
                return 0
            # Each trick earns a point more for every one before it in the combo.
            points += trick.points + len(self.combo) - 1
            self.log(f"{skater} lands the {trick}, and the combo is worth {points}")
        return points

    def next_trick(self, skater: Skater) -> Trick | None:
        if self.combo:
            return self.choose_or_pass(skater, skater.hand, "Add to the combo, or pass to score it")
        if len(skater.hand) < FULL_HAND:
            return self.choose_or_pass(skater, skater.hand, "Attempt a trick, or pass to rest")
        return self.choose(skater, skater.hand, "Your hand is full: attempt a trick")

    def attempt(self, skater: Skater, trick: Trick) -> bool:
        bonus = 0
        if skater.hand:
            discard = self.choose_or_pass(skater, skater.hand, f"Discard for +{self.boost}, or pass")
            if discard is not None:
                self.discards.add(discard)
                bonus = self.boost
        return self.die.roll() + bonus > trick.difficulty
