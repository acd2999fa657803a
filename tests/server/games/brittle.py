"""A game whose rules fail for as long as a file lies in the server's folder."""

import os

from feltwork.games import TicTacToe


class Brittle(TicTacToe):
    """Three in a row, on a good day."""

    def turn(self) -> None:
        super().turn()
        if os.path.exists("broken"):
            raise ValueError("the secret is 42")
