"""Fireworks, a cooperative game in which you see every hand but your own. Its cards are in rockets.csv."""

from collections.abc import Callable

from feltwork import Deck, Game, Look, Pile, TurnOrder, option, read_cards, strategy
from feltwork.games.fireworks.moves import (
    Colour,
    ColourHint,
    Discard,
    Launch,
    Maker,
    Move,
    NumberHint,
    Rocket,
    spell_out,
)


class Fireworks(Game):
    """Launch each colour's rockets in order, from hands that only the others can see. All score as one."""

    players: int = option(2, minimum=2, maximum=5, help="How many play.")
    hints: int = option(8, minimum=1, maximum=100, help="How many hint tokens there are.")
    fuses: int = option(3, minimum=1, maximum=100, help="How many misfires end the show.")
    goal: int = option(25, minimum=1, help="The score that counts as a win.")
    strict: bool = option(False, help="A show that misfires end scores nothing.")
    patience: float = option(0.4, minimum=0, maximum=10, help="What a turn survived is worth to a search.")

    makers: TurnOrder[Maker]
    deck: Deck[Rocket]
    sky: dict[Colour, Pile[Rocket]]
    discards: Pile[Rocket]
    hints_left: int
    fuses_left: int
    turns_taken: int = 0
    turns_left: int
    """It runs down once the deck is empty."""
    finale: int
    """The highest number."""
    most_turns: int
    last_move: Move | None = None

    def setup(self) -> None:
        self.makers = TurnOrder(Maker(team="crew") for _ in range(self.players))
        self.deck = Deck(read_cards("rockets.csv", Rocket))
        self.sky = {rocket.colour: Pile(name=f"the {rocket.colour} sky") for rocket in self.deck}
        self.finale = max(rocket.number for rocket in self.deck)
        # Each rocket takes a turn to play, and earns at most one hint.
        self.most_turns = 2 * len(self.deck) + self.hints
        self.hints_left, self.fuses_left, self.turns_left = self.hints, self.fuses, self.players

    def begin(self) -> None:
        self.deck.shuffle()
        self.deck.deal([maker.hand for maker in self.makers], 5 if self.players <= 3 else 4)

    def turn(self) -> None:
        maker = self.makers.current
        self.turns_taken += 1
        if not self.deck:
            self.turns_left -= 1
        move = self.last_move = self.choose(maker, self.moves(maker), "Launch, discard or hint")
        match move:
            case Launch(place):
                self.launch(maker, maker.hand[place])
                self.draw(maker)
            case Discard(place):
                self.discards.add(maker.hand[place])
                self.hints_left += 1
                self.draw(maker)
            case ColourHint(mate, colour):
                self.point_out(mate, lambda rocket: rocket.colour == colour)
            case NumberHint(mate, number):
                self.point_out(mate, lambda rocket: rocket.number == number)
        if self.turns_left == 0:
            self.end_show("the last round is over")
        self.makers.advance()

    def moves(self, maker: Maker) -> list[Move]:
        """A discard must earn a token. A hint must spend one, and point out at least one rocket."""
        moves: list[Move] = [Launch(place) for place in range(len(maker.hand))]
        if self.hints_left < self.hints:
            moves.extend(Discard(place) for place in range(len(maker.hand)))
        if self.hints_left:
            for mate in self.makers.others(maker):
                moves.extend(ColourHint(mate, rocket.colour) for rocket in mate.hand)
                moves.extend(NumberHint(mate, rocket.number) for rocket in mate.hand)
        return moves

    def is_next(self, rocket: Rocket) -> bool:
        return rocket.number == len(self.sky[rocket.colour]) + 1

    def launch(self, maker: Maker, rocket: Rocket) -> None:
        if not self.is_next(rocket):
            self.misfire(rocket)
            return
        self.sky[rocket.colour].add(rocket)
        maker.score += 1
        if rocket.number == self.finale and self.hints_left < self.hints:
            self.hints_left += 1
        if self.seat_score(maker.seat) == self.perfect_score():
            self.win(maker, "a perfect show")

    def misfire(self, rocket: Rocket) -> None:
        self.discards.add(rocket)
        self.fuses_left -= 1
        self.log(f"The {rocket} misfires")
        if self.fuses_left == 0:
            if self.strict:
                for maker in self.makers:
                    maker.score = 0
            self.end_show("the last fuse is burnt")

    def point_out(self, mate: Maker, fits: Callable[[Rocket], bool]) -> None:
        self.hints_left -= 1
        self.hint(mate.hand, fits)
        for place, rocket in enumerate(mate.hand, start=1):
            if fits(rocket):
                self.log(f"That points out {mate}'s rocket {place}")

    def draw(self, maker: Maker) -> None:
        if self.deck:
            maker.hand.add(self.deck.draw())

    def end_show(self, reason: str) -> None:
        if self.seat_score(0) >= self.goal:
            self.win(self.makers, reason)
        self.lose(reason)

    def perfect_score(self) -> int:
        return len(self.sky) * self.finale

    def dress(self, look: Look) -> None:
        look.hide("finale", "most_turns", "turns_taken", "last_move")
        if self.deck:
            look.hide("turns_left")

    def gesture(self, player: Maker, option: Move) -> object:
        """Point at a rocket, and then say what to do with it, or what to tell of it."""
        match option:
            case Launch(place):
                return player.hand[place], "Launch"
            case Discard(place):
                return player.hand[place], "Discard"
            case ColourHint(mate, colour):
                return {rocket for rocket in mate.hand if rocket.colour == colour}, f"Tell about {colour}"
            case NumberHint(mate, number):
                return {rocket for rocket in mate.hand if rocket.number == number}, f"Tell about {number}s"

    def read_move(self, player: Maker, text: str) -> str:
        return spell_out(text)

    def payoff(self, seat: int) -> float:
        """The share of a perfect score, with some credit for how long the show lasted.

        Random play soon burns every fuse, so by score alone a search sees little harm in a blind launch.
        """
        if self.seat_score(seat) == self.perfect_score():
            return 1.0
        earned = self.seat_score(seat) + self.patience * self.turns_taken
        return earned / (self.perfect_score() + self.patience * self.most_turns)

    def evaluate(self, seat: int) -> float:
        """A fuse is worth several points, so that `greedy` launches only what it is fairly sure of."""
        return self.seat_score(seat) + 4 * self.fuses_left

    @strategy
    def signals(self, maker: Maker) -> Move:
        """A convention: a colour hint means "launch your newest of these", and a number hint just waits."""
        cue, mate = self.last_move, self.makers.next
        if isinstance(cue, ColourHint) and cue.to is maker:
            return Launch(maker.hand.index(newest(maker, cue.colour)))
        if self.hints_left:
            for rocket in mate.hand:
                if self.is_next(newest(mate, rocket.colour)):
                    return ColourHint(mate, rocket.colour)
        return Discard(0) if self.hints_left < self.hints else NumberHint(mate, mate.hand.top.number)


def newest(maker: Maker, colour: Colour) -> Rocket:
    return [rocket for rocket in maker.hand if rocket.colour == colour][-1]
