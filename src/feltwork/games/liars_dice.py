"""Liar's Dice, the game of bidding on dice that nobody can all see."""

import re
from typing import NamedTuple

from feltwork import Game, Player, Secret, TurnOrder, option


class Bid(NamedTuple):
    """A claim that at least so many dice show a face. More dice are higher, and then a higher face."""

    quantity: int
    face: int

    def __str__(self) -> str:
        return f"{self.quantity}x{self.face}" if self.quantity else "liar"


LIAR = Bid(0, 0)


class Claim(NamedTuple):
    """A bid as it is made at the table, in two steps."""

    how_many: int
    of_which_face: str


class Bluffer(Player):
    dice: list[Secret[int]]


class LiarsDice(Game):
    """Raise the bid on everyone's hidden dice, or call the last bidder a liar. The highest face is wild."""

    players: int = option(2, minimum=2, maximum=10, help="How many play.")
    dice: int = option(1, minimum=1, maximum=10, help="How many dice each starts with.")
    sides: int = option(6, minimum=2, maximum=20, help="How many sides the dice have.")
    wild: bool = option(True, help="The highest face counts as any other.")
    elimination: bool = option(False, help="Losers drop a die and play goes on, until one player is left.")

    order: TurnOrder[Bluffer]
    bid: Bid | None = None
    dice_in_play: int
    _calls: tuple[Bid, ...]

    def setup(self) -> None:
        faces = range(1, self.sides + 1)
        self.order = TurnOrder(Bluffer(f"Player {seat + 1}") for seat in range(self.players))
        for player in self.order:
            player.dice = [Secret(faces, f"{player}'s die {number + 1}") for number in range(self.dice)]
            player.score = self.dice if self.elimination else 0
        self.dice_in_play = self.players * self.dice
        self._calls = (LIAR, *(Bid(count + 1, face) for count in range(self.dice_in_play) for face in faces))

    def begin(self) -> None:
        self.roll()

    def roll(self) -> None:
        for player in self.order:
            for die in player.dice:
                die.roll()
        self.bid = None

    def turn(self) -> None:
        player, bid = self.order.current, self.bid
        prompt = "Bid" if bid is None else f"Bid over {bid}, or call liar"
        call = self.choose(player, self._calls, prompt, legal=lambda call: self.may_call(call))
        if bid is not None and call == LIAR:
            self.challenge(player, self.order.previous, bid)
        else:
            self.bid = call
            self.order.advance()

    def may_call(self, call: Bid) -> bool:
        if call.quantity > self.dice_in_play:
            return False
        return call != LIAR if self.bid is None else call == LIAR or call > self.bid

    def challenge(self, doubter: Bluffer, bidder: Bluffer, bid: Bid) -> None:
        found = 0
        for player in self.order:
            self.reveal(player.dice)
            found += sum(self.counts_as(die.value, bid.face) for die in player.dice)
        self.log(f"The bid was {bid}, and the dice show {found}x{bid.face}")
        winner, loser = (bidder, doubter) if found >= bid.quantity else (doubter, bidder)
        loser.score -= 1
        if not self.elimination:
            winner.score += 1
            self.win(winner, "the bid was true" if winner is bidder else "the bid was false")
        self.drop_a_die(loser)
        if len(self.order.remaining) == 1:
            self.win(winner, "the last with dice")
        self.order.current = self.order.after(loser) if loser.eliminated else loser
        self.roll()

    def counts_as(self, rolled: int, face: int) -> bool:
        return rolled == face or (self.wild and rolled == self.sides)

    def drop_a_die(self, player: Bluffer) -> None:
        player.dice.pop()
        self.dice_in_play -= 1
        self.log(f"{player} drops a die" if player.dice else f"{player} is out")
        if not player.dice:
            self.order.eliminate(player)

    def gesture(self, player: Bluffer, option: Bid) -> object:
        return None if option == LIAR else Claim(option.quantity, f"{option.face}s")

    def read_move(self, player: Bluffer, text: str) -> str:
        """Two fives may be written `2x5`, `2 5` or `2-5`."""
        bid = re.fullmatch(r"(\d+)[-x ]+(\d+)", text, re.IGNORECASE)
        return f"{bid[1]}x{bid[2]}" if bid else text
