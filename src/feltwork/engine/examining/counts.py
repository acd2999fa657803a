"""What examined games come to: whole numbers that add up the same in any order."""

from __future__ import annotations

import enum

UNIT = 4096
"""A fraction is counted in so many parts."""
STAGES = 10
"""A game's course is told in so many equal parts of its turns."""

NO_EXAMPLE = -1


class Topic(enum.IntEnum):
    """What is counted. Each says what its two subjects are."""

    GAMES = enum.auto()
    """0, 0: the games examined."""
    LENGTH = enum.auto()
    """A number of turns, 0: games."""
    VICTORY = enum.auto()
    """A seat, 0: games that it won."""
    CHANCE = enum.auto()
    """0, 0: sources of chance that were used."""
    BRANCHING = enum.auto()
    """A number of legal moves, 0: decisions."""
    WAIT = enum.auto()
    """A number of rounds that a seat sat out between two real choices, 0: waits."""
    ELIMINATION = enum.auto()
    """A stage, 0: players who were put out in it, and stayed out while others played on."""
    CARD_OFFERED = enum.auto()
    """A design's rank, `way * len(Manner) + Manner`: decisions."""
    CARD_TAKEN = enum.auto()
    WORD_OFFERED = enum.auto()
    """The key of the name of a string or an enum's member, a `Manner`: decisions."""
    WORD_TAKEN = enum.auto()
    CARD_MOVED = enum.auto()
    """A design's rank, 0: times that one went into a zone."""
    RULE_FIRED = enum.auto()
    """The key of a rule's name, 0: times."""
    EFFECT = enum.auto()
    """A design's rank, `way * len(Moment) + Moment`: a sum in `UNIT`s. Its example was won with it."""
    FATE = enum.auto()
    """A way, a `Fate`: events."""
    OPENING = enum.auto()
    """The key of a game's first move if it was random, a power from 0 to 2: the sum of payoffs to it."""
    FACTION = enum.auto()
    """The key of a faction's name, a power from 0 to 2: the sum of each game's mean payoff to it."""
    FACTION_SEAT = enum.auto()
    """The key of a faction's name, a seat: games."""
    MET = enum.auto()
    """Two factions' keys: games."""
    BEAT = enum.auto()
    """Two factions' keys: 2 each time that the first did better, and 1 for as well."""
    WINNERS_CHANCE = enum.auto()
    """A stage, a power from 0 to 2: the sum of the sole winner's estimated chances at its start."""
    LEADER = enum.auto()
    """A stage, whether the clear leader at its start went on to win: games."""
    LEAD_CHANGES = enum.auto()
    """How often the clear leader changed, 0: games."""
    DECIDED = enum.auto()
    """The stage from whose start the sole winner was always the clear leader, or `STAGES`; 0: games."""
    GAP = enum.auto()
    """0, a power from 0 to 2: the sum of gaps in payoff between a decision's best move and its worst."""
    TEAM = enum.auto()
    """The key of a team's name, a power from 0 to 2: the sum of payoffs to it, once a game."""
    FACTION_TEAM = enum.auto()
    """The key of a faction's name, that of a team's: players who were of both."""
    CARD_REVEALED = enum.auto()
    """A design's rank, 0: times that the rules picked one out to reveal."""


class Manner(enum.IntEnum):
    """How a decision was made."""

    FORCED = 0
    RANDOM = 1
    DELIBERATE = 2


class Channel(enum.IntEnum):
    """How chance gave a player one card rather than another.

    A *way* is one of these, plus for `OWN` the place of the prompt among the game's. To play a card and to
    discard it are different ways.
    """

    DRAWN = 0
    """From a shuffled deck that is nobody's own."""
    PICKED = 1
    """By a random move, from outside their zones."""
    OWN = 2
    """By a random move, from their own zones."""


class Moment(enum.IntEnum):
    """Sums over games of A, the surprise of getting a card times the payoff, and B, the surprise alone."""

    A = 0
    B = 1
    AA = 2
    AB = 3
    BB = 4
    WEIGHT = 5
    """The surprise's variance, as known beforehand."""
    EVENTS = 6
    """How often the card was got."""


class Fate(enum.IntEnum):
    """Where cards lay at the end of the turn in which one was got."""

    ANY = 0
    KEPT = 1
    GIVEN = 2
    """In a rival's zone."""
    DRAFTED = 3
    """Kept, while another that was on offer went to a rival."""
    HIDDEN = 4
    """Where not everyone could see it."""
    IN_PLAY = 5
    """It was in play when it was chosen, as a target or an attacker is."""


class Counts:
    """A total for each topic and pair of subjects, and the first game that was cited for it."""

    totals: dict[tuple[int, int, int], int]
    examples: dict[tuple[int, int, int], int]
    game: int = 0
    flat: list[int]

    def __init__(self) -> None:
        self.totals, self.examples, self.flat = {}, {}, []

    def add(self, topic: Topic, first: int, second: int = 0, amount: int = 1) -> None:
        key = (int(topic), first, second)
        self.totals[key] = self.totals.get(key, 0) + amount

    def cite(self, topic: Topic, first: int, second: int = 0) -> None:
        """Count one, and offer this game as the example."""
        self.add(topic, first, second)
        self.examples.setdefault((int(topic), first, second), self.game)

    def measure(self, topic: Topic, subject: int, value: float) -> None:
        """Add a fraction's powers from 0 to 2, from which a mean and its interval follow."""
        self.cite(topic, subject, 0)
        self.add(topic, subject, 1, round(value * UNIT))
        self.add(topic, subject, 2, round(value * value * UNIT))

    def take(self) -> list[int]:
        """Hand everything over, as a topic, two subjects, a total and an example for each count."""
        self.flat.clear()
        for key, total in self.totals.items():
            for number in (key[0], key[1], key[2], total, self.examples.get(key, NO_EXAMPLE)):
                self.flat.append(number)
        self.totals.clear()
        self.examples.clear()
        return self.flat
