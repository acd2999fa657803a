"""Pig, the dice game of pushing your luck."""

from enum import Enum, auto

from feltwork import Die, Game, Player, TurnOrder, option, strategy

__all__ = ["Action", "Pig"]


class Action(Enum):
    # A player who has left takes the first option.
    HOLD = auto()
    ROLL = auto()


class Pig(Game):
    """Roll as often as you dare, then hold to bank the total. A 1 loses it. First to the goal wins."""

    goal: int = option(100, minimum=1, maximum=10_000, help="The score that wins.")
    players: int = option(2, minimum=2, maximum=10, help="How many play.")
    sides: int = option(6, minimum=2, maximum=100, help="How many sides the die has.")

    order: TurnOrder[Player]
    die: Die[int]
    turn_total: int = 0

    def setup(self) -> None:
        self.order = TurnOrder(Player() for _ in range(self.players))
        self.die = Die(self.sides)

    def turn(self) -> None:
        player = self.order.current
        while self.roll_or_hold(player) is Action.ROLL:
            if self.die.roll() == 1:
                self.log(f"{player} loses {self.turn_total}")
                self.turn_total = 0
                break
            self.turn_total += self.die.value
        player.score += self.turn_total
        self.turn_total = 0
        if player.score >= self.goal:
            self.win(player, "reached the goal")
        self.order.advance()

    def roll_or_hold(self, player: Player) -> Action:
        """You may hold at any time, even before rolling. With enough to win, you must."""
        if player.score + self.turn_total >= self.goal:
            return self.choose(player, (Action.HOLD,), "Hold to win")
        return self.choose(player, (Action.ROLL, Action.HOLD), "Roll or hold")

    @strategy
    def hold(self, player: Player, at: int = 20) -> Action:
        """Roll until the turn is worth this much, or enough to win."""
        return Action.HOLD if self.turn_total >= min(at, self.goal - player.score) else Action.ROLL
