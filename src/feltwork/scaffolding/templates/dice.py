"""A dice game. rules.md explains it to players."""

from feltwork import Die, FeltworkError, Game, Player, TurnOrder, option


class NewGame(Game):
    """Keep ever higher dice to climb, and stop before you fall."""

    # Change one for a run with --set goal=60.
    players: int = option(2, minimum=2, maximum=6, help="How many play.")
    goal: int = option(40, minimum=1, maximum=1000, help="The score that wins.")
    dice: int = option(4, minimum=1, help="How many dice a climb starts with.")
    sides: int = option(6, minimum=2, maximum=20, help="How many sides a die has.")

    climbers: TurnOrder[Player]
    die: Die[int]
    kept: list[int]  # Plain fields are public: every seat sees them.

    def setup(self) -> None:
        """Lay out the table, and refuse options that do not go together."""
        if self.dice > self.sides:
            raise FeltworkError(
                f"Nobody could keep {self.dice} rising dice of {self.sides} sides. "
                "Lower dice, or raise sides."
            )
        self.climbers = TurnOrder(Player() for _ in range(self.players))
        self.die = Die(self.sides)

    def turn(self) -> None:
        """Play one climb. This is called again and again until the game ends."""
        player = self.climbers.current
        player.score += self.climb(player)
        self.kept.clear()
        if player.score >= self.goal:
            self.win(player, "reached the summit")
        self.climbers.advance()

    def climb(self, player: Player) -> int:
        """Roll and keep dice until the player stops or falls. Gives the points."""
        while True:
            rolled = [self.die.roll() for _ in range(self.dice - len(self.kept))]
            higher = [face for face in rolled if face > max(self.kept, default=0)]
            if not higher:
                self.log(f"{player} falls")
                return 0
            # What `choose` is offered is what is legal.
            self.kept.append(self.choose(player, higher, "Keep a die"))
            if len(self.kept) == self.dice:
                self.log(f"{player} keeps every die, and scores double")
                return 2 * sum(self.kept)
            if not self.confirm(player, "Climb on?"):
                return sum(self.kept)
