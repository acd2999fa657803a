"""The host: whoever answers a game's questions and hears what happens in it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from feltwork.model.generators import Luck

if TYPE_CHECKING:
    from feltwork.model.cards import Card
    from feltwork.model.concealed import Concealed
    from feltwork.model.players import Player
    from feltwork.model.zones import Zone


class Stop(BaseException):
    """Unwinds a turn. It is no `Exception`, so that rules do not catch it by accident."""


class Ended(Stop):
    """The game is over."""


class Refused(Stop):
    """A secret try has failed, and the turn is to start again."""


class Question:
    """One decision that is put to one player."""

    player: Player
    keys: list[int]
    """The legal moves, ascending and distinct."""
    places: list[int]
    """For each key, the index of its option."""
    answer: int = 0
    """An index into `keys`."""

    def __init__(self, player: Player, keys: list[int], places: list[int]) -> None:
        self.player, self.keys, self.places = player, keys, places


class Hint:
    """Something that is told of cards: a number for each, or a number that none of them exceeds."""

    audience: int
    is_ceiling: bool
    outcomes: list[tuple[int, int]]
    """Faces, each with the number that a card of that face would have."""
    _excluded: dict[int, list[int]]

    def __init__(self, audience: int, is_ceiling: bool, outcomes: list[tuple[int, int]]) -> None:
        self.audience, self.is_ceiling, self.outcomes = audience, is_ceiling, outcomes
        self._excluded = {}

    def excludes(self, told: int) -> list[int]:
        """The faces that a card cannot have, if this number is told of it."""
        if told not in self._excluded:
            outcomes, below = self.outcomes, self.is_ceiling
            fitting = {face for face, number in outcomes if number == told or (below and number < told)}
            self._excluded[told] = [face for face, _ in outcomes if face not in fitting]
        return self._excluded[told]


class Host:
    """Answers at random and hears nothing. The engine's hosts follow scripts, watch and search.

    A host lives outside the state, so it must keep only numbers, never entities.
    """

    at_random: ClassVar[bool] = True
    """Whether a move may be drawn from `luck` without listing the others. Never so once a seat has left."""
    guiding: ClassVar[bool] = False
    """Whether `shortcut` is called."""
    listening: ClassVar[bool] = False
    """Whether the methods from `chose` to `told` are called."""
    deaf_to_hints: ClassVar[bool] = False
    """Whether a host that listens is spared hints about cards, which are dear to work out."""
    infers: ClassVar[bool] = True
    """Whether it asks what a hint `excludes`, which is the dearest part. If not, it hears only the number."""
    tracing: ClassVar[bool] = False
    """Whether `traced` is called."""
    counting: ClassVar[bool] = False
    """Whether the methods from `leaving` on are called."""
    luck: Luck

    def __init__(self) -> None:
        self.luck = Luck()

    def shortcut(
        self, player: Player, options: Any, legal: Callable[[Any], bool] | None, may_pass: bool
    ) -> int:
        """Answer a single decision without its moves being listed, as `draw` would, or give `UNDECIDED`."""
        raise NotImplementedError

    def minds_order(self) -> bool:
        """Whether the keys of candidates, which are distinct anyway, must be put in order."""
        return True

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        """Learn what a question's keys stand for. Only a host that faces people cares."""

    def resolve(self, questions: list[Question]) -> None:
        """Answer one round's questions, or raise a `Stop`."""
        for question in questions:
            question.answer = self.luck.below(len(question.keys))

    def chose(self, player: Player, key: int, audience: int, card: Card | None) -> None:
        """A move was made, in sight of `audience`. `card` is the card that it names, if any."""

    def saw(self, audience: int, card: Card) -> None:
        """These players have just learnt a card's face."""

    def rolled(self, outcome: int) -> int:
        """Chance gave this in public. Returns the outcome that counts."""
        return outcome

    def shuffled(self, zone: Zone[Any]) -> None:
        """A zone has just been shuffled."""

    def mingled(self, zone: Zone[Any]) -> None:
        """Those who cannot see a zone's cards have just lost track of their order."""

    def parting(self, zone: Zone[Any], card: Card, audience: int) -> None:
        """A card is leaving a hand, from a place that others do not see. `audience` will see its face."""

    def hinted(self, hint: Hint, card: Card, told: int) -> None:
        """A hint has told this number of a card."""

    def concealed(self, secret: Concealed) -> None:
        """A secret has just been given a new value."""

    def learnt(self, audience: int, secret: Concealed, outcomes: list[int]) -> None:
        """These players have learnt a secret's outcome, which is listed for each place in its domain."""

    def refused(self, player: Player, reason: str) -> None:
        """A player's last move was a try that failed. Nobody else may learn that it was made."""

    def told(self, audience: int, text: str) -> None:
        """The rules wrote a line in the log."""

    def traced(self, line: str) -> None:
        """A rule has fired, or failed."""

    def leaving(self, zone: Zone[Any], card: Card) -> None:
        """One card is about to be taken from a zone."""

    def landed(self, zone: Zone[Any], card: Card) -> None:
        """A card has been put in a zone."""

    def revealed(self, card: Card) -> None:
        """The rules have picked a card out, rather than a whole zone, to show everyone."""

    def handed(self, player: Player) -> None:
        """A turn order has given a player the turn."""

    def chanced(self) -> None:
        """A deck or die has drawn on chance for the first time in this game."""

    def fired(self, name: str) -> None:
        """A rule is about to resolve, or a modifier to apply."""


class Notebook(Host):
    """The host where there is no game. It keeps the last lines of the trace."""

    tracing = True

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[str] = deque(maxlen=10_000)

    def traced(self, line: str) -> None:
        self.lines.append(line)
