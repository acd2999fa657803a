"""A card game. Its cards are in cards.csv, and rules.md explains it to players."""

from feltwork import (
    Card,
    Deck,
    FeltworkError,
    Game,
    Hand,
    Pile,
    Player,
    TurnOrder,
    option,
    read_cards,
)


class Raider(Card):
    # Each field is a column of the sheet.
    strength: int
    loot: int


class Captain(Player):
    hand: Hand[Raider]  # Only its owner sees a hand. A Pile lies face up.


class NewGame(Game):
    """Each plays a card. Equal strengths cancel, and the strongest left takes all."""

    # Change one for a run with --set hand_size=4.
    players: int = option(3, minimum=2, maximum=6, help="How many play.")
    hand_size: int = option(6, minimum=1, help="Cards dealt to each player.")

    captains: TurnOrder[Captain]
    deck: Deck[Raider]
    prize: Pile[Raider]
    taken: Pile[Raider]

    def setup(self) -> None:
        """Lay out the table, and refuse options that do not go together."""
        self.captains = TurnOrder(Captain() for _ in range(self.players))
        self.deck = Deck(read_cards("cards.csv", Raider))
        if self.players * self.hand_size > len(self.deck):
            raise FeltworkError(
                f"{len(self.deck)} cards are too few for {self.players} hands "
                f"of {self.hand_size}. Lower hand_size, or add cards."
            )

    def begin(self) -> None:
        """Start one game. Chance belongs here, not in setup."""
        self.deck.shuffle()
        self.deck.deal([captain.hand for captain in self.captains], self.hand_size)

    def turn(self) -> None:
        """Play one raid. This is called again and again until the game ends."""
        leader = self.captains.current
        order = [leader, *self.captains.others(leader)]
        strengths = [self.send_raider(captain) for captain in order]
        standing = [each for each in strengths if strengths.count(each) == 1]
        if standing:
            self.plunder(order[strengths.index(max(standing))])
        else:
            self.log("All cancel out, so the loot stays for the next raid")
        if not leader.hand:
            self.end_by_score("the hands are empty")

    def send_raider(self, captain: Captain) -> int:
        """Have a captain play a card. Gives its strength."""
        # What `choose` is offered is what is legal.
        raider = self.choose(captain, captain.hand, "Send a raider")
        self.prize.add(raider)
        return raider.strength

    def plunder(self, winner: Captain) -> None:
        """The winner of a raid scores its loot, and leads the next."""
        loot = sum(raider.loot for raider in self.prize)
        winner.score += loot
        self.log(f"{winner} takes {loot} loot")
        self.taken.take_all(self.prize)
        self.captains.current = winner
