"""Time controls: how much time a seat has, and what a move does to it. All times are in seconds."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

LONGEST = 365 * 24 * 3600

_Span = Annotated[float, Field(ge=1, le=LONGEST)]
_SpanOrNone = Annotated[float, Field(ge=0, le=LONGEST)]
_Count = Annotated[int, Field(ge=1, le=1000)]


class Time(NamedTuple):
    """What one seat has left."""

    main: float
    period: float = 0.0
    """What is left of the present period of overtime."""
    count: int = 0  # type: ignore[assignment]
    """In byo-yomi the periods, this one included. In Canadian overtime, the moves to be made in this one."""


class _Control(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    main: _Span

    def full(self) -> Time:
        return Time(self.main)

    def allowance(self, left: Time) -> float:
        """How long the next move may take."""
        return left.main + left.period

    def charged(self, left: Time, used: float) -> Time:
        overtime = max(0.0, used - left.main)
        return Time(max(0.0, left.main - used), max(0.0, left.period - overtime), left.count)

    def renewed(self, left: Time) -> Time:
        """The time once a move has been made."""
        return left


class Absolute(_Control):
    kind: Literal["absolute"] = "absolute"


class Simple(_Control):
    """The same time for every move."""

    kind: Literal["simple"] = "simple"

    def renewed(self, left: Time) -> Time:
        return self.full()


class Fischer(_Control):
    kind: Literal["fischer"] = "fischer"
    increment: _SpanOrNone
    cap: _Span | None = None

    @model_validator(mode="after")
    def _check_cap(self) -> Self:
        if self.cap is not None and self.cap < self.main:
            raise ValueError("the cap cannot be less than the main time")
        return self

    def renewed(self, left: Time) -> Time:
        return Time(min(left.main + self.increment, self.cap or float("inf")))


class ByoYomi(_Control):
    """After the main time, a period is used up only by a move that outlasts it."""

    kind: Literal["byo-yomi"] = "byo-yomi"
    main: _SpanOrNone
    period: _Span
    periods: _Count

    def full(self) -> Time:
        return Time(self.main, self.period, self.periods)

    def allowance(self, left: Time) -> float:
        return left.main + left.period + self.period * max(0, left.count - 1)

    def charged(self, left: Time, used: float) -> Time:
        if used <= left.main + left.period:
            return super().charged(left, used)
        spare, period = divmod(self.allowance(left) - used, self.period)
        return Time(0.0) if spare < 0 else Time(0.0, period, int(spare) + 1)

    def renewed(self, left: Time) -> Time:
        return left._replace(period=self.period)


class Canadian(_Control):
    """After the main time, so many moves must be made in each period."""

    kind: Literal["canadian"] = "canadian"
    main: _SpanOrNone
    period: _Span
    moves: _Count

    def full(self) -> Time:
        return Time(self.main, self.period, self.moves)

    def renewed(self, left: Time) -> Time:
        if left.main > 0:
            return left
        return left._replace(count=left.count - 1) if left.count > 1 else Time(0.0, self.period, self.moves)


Control = Annotated[Absolute | Simple | Fischer | ByoYomi | Canadian, Field(discriminator="kind")]
