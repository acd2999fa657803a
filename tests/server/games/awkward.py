"""A game that does on request what a host's own rules may do by mistake."""

import os

from feltwork import Game, Player, TurnOrder, option


class Awkward(Game):
    """Walk on, or break something."""

    sheet: str = option("cards.csv")
    players: TurnOrder[Player]

    def setup(self) -> None:
        self.players = TurnOrder([Player("<b>One</b>"), Player("Two")])

    def turn(self) -> None:
        move = self.choose(self.players.current, ["walk", "raise", "spin", "die", "win"])
        print("The rules may print.", end="")
        if move == "raise":
            raise ValueError("the secret is 42")
        if move == "die":
            os._exit(3)
        if move == "win":
            self.win(self.players.current, "said so")
        while move == "spin":
            pass
        self.players.advance()
