"""Banquet, a game of simultaneous drafting. Its cards are in banquet.csv."""

from collections.abc import Callable

from feltwork import Card, Deck, Game, Hand, Look, Pile, Player, TurnOrder, option, read_cards

HAND_SIZES = {2: 10, 3: 9, 4: 8, 5: 7}
"""By the number of players."""


class Dish(Card):
    def worth(self, count: int) -> int:
        """What so many of this dish score together."""
        return 0


class SetDish(Dish):
    size: int
    points: int

    def worth(self, count: int) -> int:
        return count // self.size * self.points


class Nibble(Dish):
    ladder: tuple[int, ...]

    def worth(self, count: int) -> int:
        return self.ladder[min(count, len(self.ladder)) - 1]


class Roast(Dish):
    points: int


class Sauce(Dish):
    multiplier: int


class Wine(Dish):
    cups: int


class Ladle(Dish):
    pass


class Dessert(Dish):
    pass


KINDS = {
    "set": SetDish,
    "nibble": Nibble,
    "roast": Roast,
    "sauce": Sauce,
    "wine": Wine,
    "ladle": Ladle,
    "dessert": Dessert,
}


class Guest(Player):
    hand: Hand[Dish]
    picks: Hand[Dish]
    """Face down until everyone has chosen."""
    plate: Pile[Dish]
    desserts: Pile[Dish]

    def ladles(self) -> list[Dish]:
        return [dish for dish in self.plate if isinstance(dish, Ladle)]

    def cups(self) -> int:
        return sum(dish.cups for dish in self.plate if isinstance(dish, Wine))

    def plate_points(self) -> int:
        """Dishes of one name score together. Each roast takes the oldest sauce that is waiting for one."""
        names = [dish.name for dish in self.plate]
        sauces: list[int] = []
        points = 0
        for place, dish in enumerate(self.plate):
            if isinstance(dish, Sauce):
                sauces.append(dish.multiplier)
            elif isinstance(dish, Roast):
                points += dish.points * (sauces.pop(0) if sauces else 1)
            elif names.index(dish.name) == place:
                points += dish.worth(names.count(dish.name))
        return points


class Banquet(Game):
    """Everyone takes a dish at once and passes the rest on. The best meal over three courses wins."""

    players: int = option(3, minimum=2, maximum=5, help="How many dine.")
    courses: int = option(3, minimum=1, maximum=3, help="How many hands each is dealt.")
    wine_prize: int = option(6, minimum=0, help="For the most cups in a course. The next most win half.")
    dessert_prize: int = option(6, minimum=0, help="Won for the most desserts, and paid for the fewest.")

    guests: TurnOrder[Guest]
    deck: Deck[Dish]
    cleared: Pile[Dish]
    course: int = 0

    def setup(self) -> None:
        self.guests = TurnOrder(Guest() for _ in range(self.players))
        self.deck = Deck(read_cards("banquet.csv", KINDS, by="Kind"))

    def begin(self) -> None:
        self.deck.shuffle()
        self.serve()

    def serve(self) -> None:
        self.course += 1
        self.log(f"Course {self.course} is served")
        self.deck.deal([guest.hand for guest in self.guests], HAND_SIZES[self.players])

    def turn(self) -> None:
        self.pick()
        self.use_ladles()
        for guest in self.guests:
            for dish in list(guest.picks):
                (guest.desserts if isinstance(dish, Dessert) else guest.plate).add(dish)
        if self.guests[0].hand:
            self.pass_hands()
            return
        self.score_course()
        if self.course == self.courses:
            self.finish()
        self.serve()

    def pick(self) -> None:
        dishes = self.choose_together(self.guests, lambda guest: guest.hand, "Take a dish")
        for guest, dish in zip(self.guests, dishes, strict=True):
            guest.picks.add(dish)

    def use_ladles(self) -> None:
        hungry = [guest for guest in self.guests if guest.hand and guest.ladles()]
        seconds = self.choose_together(
            hungry, lambda guest: [None, *guest.hand], "Swap your ladle for a second dish, or pass"
        )
        for guest, dish in zip(hungry, seconds, strict=True):
            if dish is not None:
                guest.picks.add(dish)
                guest.hand.add(guest.ladles()[0])

    def pass_hands(self) -> None:
        hands = [guest.hand for guest in self.guests]
        for guest, hand in zip(self.guests, hands, strict=True):
            self.guests.after(guest).hand = hand

    def score_course(self) -> None:
        for guest in self.guests:
            self.share(guest.plate_points(), [guest], "the plate")
        drinkers = [guest for guest in self.guests if guest.cups()]
        first = leaders(drinkers, Guest.cups)
        self.share(self.wine_prize, first, "the most wine")
        if len(first) == 1:
            drinkers.remove(first[0])
            self.share(self.wine_prize // 2, leaders(drinkers, Guest.cups), "the next most wine")
        for guest in self.guests:
            self.cleared.take_all(guest.plate)

    def finish(self) -> None:
        guests = list(self.guests)
        most = leaders(guests, lambda guest: len(guest.desserts))
        if len(most) < self.players:
            self.share(self.dessert_prize, most, "the most desserts")
            if self.players > 2:
                fewest = leaders(guests, lambda guest: -len(guest.desserts))
                self.share(-self.dessert_prize, fewest, "the fewest desserts")
        best = leaders(guests, lambda guest: guest.score)
        best = leaders(best, lambda guest: len(guest.desserts))
        if len(best) > 1:
            self.tie("equal in points and desserts", between=best)
        self.win(best[0], "had the best meal")

    def share(self, points: int, guests: list[Guest], reason: str) -> None:
        """Split points evenly, and drop what is left over."""
        for guest in guests:
            each = int(points / len(guests))
            guest.score += each
            self.log(f"{guest} scores {each} for {reason}")

    def dress(self, look: Look) -> None:
        look.hide("cleared")

    def evaluate(self, seat: int) -> float:
        return self.guests[seat].score + self.guests[seat].plate_points()


def leaders(guests: list[Guest], measure: Callable[[Guest], int]) -> list[Guest]:
    """Those who have the most of something."""
    most = max((measure(guest) for guest in guests), default=0)
    return [guest for guest in guests if measure(guest) == most]
