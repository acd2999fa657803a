"""Rengo: any game, played by teams."""

from feltwork import Game, option


class Rengo(Game):
    """Any game, with a team in each seat. Its members see the same things, and take turns to move.

    Seats are numbered team by team. A member who resigns or runs out of time takes the team out.
    The wrapped game's own options apply too.
    """

    game: str = option("go", help="The game to play: a name, or the path of its rules.")
    teams: tuple[int, ...] = option((), help="The size of each team, such as 3,2. Two each unless it is set.")

    wraps = "game"

    def team_sizes(self, seats: int) -> tuple[int, ...]:
        return self.teams or (2,) * seats
