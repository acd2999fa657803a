"""One bot against a field of another, taking each seat in turn on the same deals."""

from __future__ import annotations

from typing import NamedTuple

from feltwork.model.endings import open_sides
from feltwork.playtest.inquiry import FEWEST_GAMES, Inquiry, Study
from feltwork.playtest.statistics import wilson

_MOST_GAMES = 4000
"""For a seat. More would only measure finely what is there to be seen roughly."""


class Duel(NamedTuple):
    wins: int
    games: int
    """Those that someone won."""
    fair: float
    """The share of those that it would win if it were no better."""
    study: Study
    """One of its series."""

    @property
    def share(self) -> float:
        return self.wins / self.games

    def bounds(self, confidence: float = 0.95) -> tuple[float, float]:
        return wilson(self.wins, self.games, confidence)


def table(inquiry: Inquiry, challenger: str, field: str, seat: int = 0) -> list[str]:
    """The challenger holds a seat, and its team's."""
    template = inquiry.configuration.template
    sides = open_sides(template)
    own = sides[template.seat_of(seat)]
    return [challenger if sides[template.seat_of(other)] == own else field for other in range(inquiry.seats)]


def duel(inquiry: Inquiry, challenger: str, field: str, share: float) -> Duel | None:
    """None if this share of the effort buys too few games, or nobody won any."""
    template = inquiry.configuration.template
    seats, members = template.seats, [template.seat_of(member) for member in range(template.members)]
    # One member stands for each team, or the same games would be counted several times.
    firsts = [members.index(seat) for seat in range(seats)]
    games = min(_MOST_GAMES, inquiry.affords(share / seats, table(inquiry, challenger, field)))
    if games * seats < FEWEST_GAMES:
        return None
    title = f"{challenger} against {field}"
    studies = [inquiry.play(title, table(inquiry, challenger, field, seat), games) for seat in firsts]
    decided = sum(study.tally.decided for study in studies)
    if not decided:
        return None
    wins = sum(study.tally.wins[seat] for seat, study in zip(firsts, studies, strict=True))
    all_wins = sum(study.tally.wins[seat] for study in studies for seat in firsts)
    return Duel(wins, decided, all_wins / seats / decided, studies[0])
