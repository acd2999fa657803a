"""Hearts, the trick-taking game in which nobody wants the points."""

from enum import Enum, IntEnum, auto

from feltwork import Card, Deck, Game, Hand, Look, Pile, Player, TurnOrder, option

PLAYERS = 4
FULL_HAND = 13
ALL_POINTS = 26
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Suit(Enum):
    CLUBS = auto()
    DIAMONDS = auto()
    SPADES = auto()
    HEARTS = auto()


class Direction(IntEnum):
    """How many seats on the passed cards go."""

    NONE = 0
    LEFT = 1
    ACROSS = 2
    RIGHT = 3


ROTATION = (Direction.LEFT, Direction.RIGHT, Direction.ACROSS, Direction.NONE)


class PlayingCard(Card):
    suit: Suit
    rank: int
    points: int


def playing_card(rank: str, suit: Suit) -> PlayingCard:
    name = rank + suit.name[0]
    points = 13 if name == "QS" else 1 if suit is Suit.HEARTS else 0
    return PlayingCard(name, suit=suit, rank=RANKS.index(rank) + 2, points=points)


class Contestant(Player):
    hand: Hand[PlayingCard]
    passed: Hand[PlayingCard]
    taken: Pile[PlayingCard]
    points: int = 0
    """Those taken in this deal, which are not scored until it ends."""


class Hearts(Game):
    """Follow suit and avoid taking hearts and the queen of spades, unless you take them all. Low wins."""

    target: int = option(0, minimum=0, maximum=1000, help="Deal until a score reaches this. 0 is one deal.")
    pass_cards: int = option(3, minimum=0, maximum=FULL_HAND, help="How many cards each player passes.")
    rotate: bool = option(False, help="Pass left, right, across and not at all in turn, and not by chance.")
    lead_any_club: bool = option(False, help="Whoever has the two of clubs may open with any club.")
    safe_first_trick: bool = option(True, help="No points may be thrown on the first trick.")
    break_hearts: bool = option(True, help="Hearts may not be led until one has been played.")
    queen_breaks_hearts: bool = option(True, help="The queen of spades breaks hearts too.")
    jack_bonus: int = option(0, minimum=0, maximum=100, help="Points off for taking the jack of diamonds.")
    no_tricks_bonus: int = option(0, minimum=0, maximum=100, help="Points off for taking no trick.")

    order: TurnOrder[Contestant]
    deck: Deck[PlayingCard]
    trick: Pile[PlayingCard]
    direction: Direction = Direction.NONE
    passing: bool = False
    hearts_broken: bool = False
    tricks_played: int = 0
    deals_played: int = 0

    def setup(self) -> None:
        self.order = TurnOrder(Contestant(name) for name in ("North", "East", "South", "West"))
        self.deck = Deck(playing_card(rank, suit) for suit in Suit for rank in RANKS)

    def begin(self) -> None:
        self.deal()

    def deal(self) -> None:
        self.deck.shuffle()
        self.deck.deal([player.hand for player in self.order], FULL_HAND)
        self.hearts_broken, self.tricks_played = False, 0
        if self.pass_cards:
            self.direction = ROTATION[self.deals_played % 4] if self.rotate else self.at_random(ROTATION)
        self.passing = self.direction is not Direction.NONE
        if not self.passing:
            self.find_the_two_of_clubs()

    def turn(self) -> None:
        if self.passing:
            self.exchange_cards()
            self.find_the_two_of_clubs()
            return
        player = self.order.current
        card = self.follow(player) if self.trick else self.lead(player)
        self.trick.add(card)
        if not self.hearts_broken:
            self.hearts_broken = card.suit is Suit.HEARTS or (card.name == "QS" and self.queen_breaks_hearts)
        self.order.advance()
        if len(self.trick) == PLAYERS:
            self.take_trick()

    def exchange_cards(self) -> None:
        for _ in range(self.pass_cards):
            prompt = f"Pass a card {self.direction.name.lower()}"
            cards = self.choose_together(self.order, lambda player: player.hand, prompt, secret=True)
            for player, card in zip(self.order, cards, strict=True):
                player.passed.add(card)
        for player in self.order:
            self.order[(player.index + self.direction) % PLAYERS].hand.take_all(player.passed)
        self.passing = False

    def find_the_two_of_clubs(self) -> None:
        for player in self.order:
            for card in player.hand:
                if card.name == "2C":
                    self.reveal(card)
                    self.order.current = player

    def lead(self, player: Contestant) -> PlayingCard:
        """Lead a card that may be led. If you have none, lead any."""
        return self.choose(player, player.hand, "Lead", priority=lambda card: self.may_lead(card))

    def may_lead(self, card: PlayingCard) -> bool:
        if self.tricks_played == 0:
            return card.suit is Suit.CLUBS and (card.rank == 2 or self.lead_any_club)
        return self.hearts_broken or not self.break_hearts or card.suit is not Suit.HEARTS

    def follow(self, player: Contestant) -> PlayingCard:
        """Follow suit if you can. Failing that, keep points off the first trick if you can."""
        hand, led = player.hand, self.trick.bottom.suit
        if self.tricks_played == 0 and self.safe_first_trick:
            return self.choose(
                player, hand, "Play", priority=lambda card: (card.suit is led, not card.points)
            )
        return self.choose(player, hand, "Play", priority=lambda card: card.suit is led)

    def trick_winner(self) -> Contestant:
        """Whoever has played the highest card of the suit that was led."""
        led = self.trick.bottom.suit
        highest = max((card for card in self.trick if card.suit is led), key=lambda card: card.rank)
        leader = self.order.current.index - len(self.trick)
        return self.order[(leader + self.trick.index(highest)) % PLAYERS]

    def take_trick(self) -> None:
        winner = self.trick_winner()
        winner.points += sum(card.points for card in self.trick)
        winner.taken.take_all(self.trick)
        self.log(f"{winner} takes the trick")
        self.order.current = winner
        self.tricks_played += 1
        if self.tricks_played == FULL_HAND:
            self.score_deal()
            if not self.target or any(player.score >= self.target for player in self.order):
                self.end_by_score("the fewest points", lowest=True)
            for player in self.order:
                self.deck.take_all(player.taken)
            self.deal()

    def score_deal(self) -> None:
        moon = any(player.points == ALL_POINTS for player in self.order)
        for player in self.order:
            if player.points == ALL_POINTS:
                self.log(f"{player} shoots the moon")
            player.score += ALL_POINTS - player.points if moon else player.points
            if self.jack_bonus and any(card.name == "JD" for card in player.taken):
                player.score -= self.jack_bonus
            if not player.taken and not moon:
                player.score -= self.no_tricks_bonus
            player.points = 0
        self.deals_played += 1

    def dress(self, look: Look) -> None:
        look.hide("deck", "passing")
        if not self.passing:
            look.hide("direction")
        if not self.target:
            look.hide("deals_played")

    def payoff(self, seat: int) -> float:
        """In a single deal, bots count every point. Over several, they play to win."""
        if self.target:
            return super().payoff(seat)
        best = -max(self.jack_bonus, self.no_tricks_bonus)
        return (ALL_POINTS - self.order[seat].score) / (ALL_POINTS - best)

    def evaluate(self, seat: int) -> float:
        """How far below the rivals' mean a seat stands, if the trick goes to whoever is winning it."""
        totals = [player.score + player.points for player in self.order]
        if self.trick:
            totals[self.trick_winner().index] += sum(card.points for card in self.trick)
        return (sum(totals) - totals[seat]) / (PLAYERS - 1) - totals[seat]
