"""The host: whoever answers a game's questions and hears what happens in it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from feltwork.model.generators import Luck

if TYPE_CHECKING:
    from feltwork.model.cards import Card
    from feltwork.model.players import Player
    from feltwork.model.zones import Zone


class Stop(BaseException):
    """Unwinds a turn. It is no `Exception`, so that rules do not catch it by accident."""


class Ended(Stop):
    """The game is over."""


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


class Host:
    """Answers at random and hears nothing. The engine's hosts follow scripts, watch and search.

    A host lives outside the state, so it must keep only numbers, never entities.
    """

    at_random: ClassVar[bool] = True
    """Whether a move may be drawn from `luck` without listing the others. Never so once a seat has left."""
    listening: ClassVar[bool] = False
    """Whether the methods from `chose` on are called."""
    luck: Luck

    def __init__(self) -> None:
        self.luck = Luck()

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

    def told(self, audience: int, text: str) -> None:
        """The rules wrote a line in the log."""
