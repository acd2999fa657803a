"""The odds of what comes when cards are drawn at random."""

from __future__ import annotations

import math
import operator
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from feltwork.errors import suggestion
from feltwork.odds.answers import (
    CHEAP,
    LARGEST,
    Answer,
    Bound,
    OddsError,
    Question,
    Weights,
    answer,
    simulated,
    trials_for,
)

_Text = Annotated[str, Field(max_length=10_000)]
_ORDERS = {"is at least": operator.ge, "is at most": operator.le}
_MOST_VALUES = 5000
"""Different ones, in a column that is summed."""


class Facts(NamedTuple):
    """All that a question can ask of a card."""

    name: str
    classes: Sequence[str] = ()
    tags: Sequence[str] = ()
    columns: Mapping[str, str] = {}


class Trait(Question):
    """A test of one card. Letter case does not count."""

    of: Literal["name", "tag", "class", "column"]
    column: _Text = ""
    how: Literal["is", "is not", "contains", "is at least", "is at most"] = "is"
    value: _Text

    def fits(self, card: Facts) -> bool:
        own = {"name": [card.name], "tag": card.tags, "class": card.classes}.get(self.of)
        texts = [card.columns.get(self.column, "")] if own is None else own
        return any(map(self._matches, texts)) != (self.how == "is not")

    def _matches(self, text: str) -> bool:
        number, wanted = _number(text), _number(self.value)
        if self.how in _ORDERS:
            if wanted is None:
                raise OddsError(f"After “{self.how}” comes a number, not {self.value[:50]!r}.")
            return number is not None and bool(_ORDERS[self.how](number, wanted))
        text, value = text.strip().casefold(), self.value.strip().casefold()
        return (
            value in text
            if self.how == "contains"
            else text == value or (number is not None and number == wanted)
        )

    def __str__(self) -> str:
        if self.how == "is" and self.of != "column":
            return {"name": "named", "tag": "tagged", "class": "of the class"}[self.of] + f" {self.value}"
        return f"whose {self.column if self.of == 'column' else self.of} {self.how} {self.value}"


class Want(Bound):
    """So many cards, each with all of these traits."""

    traits: list[Trait] = Field(min_length=1, max_length=6)

    def fits(self, card: Facts) -> bool:
        return all(trait.fits(card) for trait in self.traits)

    @property
    def sort(self) -> str:
        return " and ".join(map(str, self.traits))

    def __str__(self) -> str:
        return f"{super().__str__()} card{'s' * (self.number != 1)} {self.sort}"


class Total(Bound):
    column: _Text


class Draw(Question):
    """It has `wants` or a `total`."""

    count: int = Field(ge=1)
    wants: list[Want] = Field([], max_length=6)
    needs: Literal["all", "any"] = "all"
    total: Total | None = None
    gone: dict[_Text, Annotated[int, Field(ge=0)]] = Field({}, max_length=1000)
    """By name, how many cards are known to have left."""


def odds_of_draw(cards: Sequence[Facts], draw: Draw, *, budget: int = CHEAP, seed: int = 0) -> Answer:
    """It is simulated if an exact answer would take more steps than the `budget`."""
    if bool(draw.wants) == (draw.total is not None):
        raise OddsError("Ask either for some cards or for the total of a column.")
    scale, mark = (1, _marker(draw.wants)) if draw.total is None else _measurer(cards, draw.total.column)
    groups = _remaining(cards, draw, mark)
    among = f"in {draw.count:,} drawn from {groups.total():,}"
    if draw.total is not None:
        event, quantity = f"a total {draw.total.column} of {draw.total} {among}", f"Total {draw.total.column}"
        return answer(_sums(groups, draw.count, budget, seed), draw.total, event, quantity, scale)
    event = f"{(' and ' if draw.needs == 'all' else ' or ').join(map(str, draw.wants))} {among}"
    if len(draw.wants) == 1:
        weights = _sums(groups, draw.count, budget, seed)
        return answer(weights, draw.wants[0], event, f"Cards {draw.wants[0].sort}")
    bound = Bound(number=len(draw.wants) if draw.needs == "all" else 1)
    return answer(_met(groups, draw, budget, seed), bound, event, "Conditions met")


def _marker(wants: Sequence[Want]) -> Callable[[Facts], int]:
    """Gives a card a bit for each want that it fits."""
    return lambda card: sum(want.fits(card) << place for place, want in enumerate(wants))


def _measurer(cards: Sequence[Facts], column: str) -> tuple[int, Callable[[Facts], int]]:
    """A scale that makes the column whole, and a card's value on it. A blank counts as 0."""
    texts = {card.columns.get(column, ""): card.name for card in cards}
    if cards and not any(column in card.columns for card in cards):
        known = {name for card in cards for name in card.columns}
        raise OddsError(f"These cards have no column {column[:50]!r}.{suggestion(column[:50], known)}")
    values: dict[str, float] = {}
    for text, name in texts.items():
        number = _number(text.strip() or "0")
        if number is None or abs(number) > LARGEST:
            raise OddsError(f"The {column} of {name} is {text[:50]!r}, not a number up to {LARGEST:,}.")
        values[text] = number
    if len(values) > _MOST_VALUES:
        raise OddsError(f"A column to add up has at most {_MOST_VALUES:,} different values.")
    fitting = (each for each in (1, 10, 100) if all(round(v * each) / each == v for v in values.values()))
    scale = next(fitting, 1000)
    return scale, lambda card: round(values[card.columns.get(column, "")] * scale)


def _remaining(cards: Sequence[Facts], draw: Draw, mark: Callable[[Facts], int]) -> Counter[int]:
    """How many cards that are not gone have each mark."""
    groups: Counter[int] = Counter()
    named: dict[str, list[int]] = {name: [] for name in draw.gone}
    for card in cards:
        groups[own := mark(card)] += 1
        named.get(card.name, []).append(own)
    for name, count in draw.gone.items():
        if count > len(marks := named[name]):
            raise OddsError(f"{count:,} of {name[:50]} cannot be gone: there are {len(marks)}.")
        if 0 < count < len(marks) and len(set(marks)) > 1:
            raise OddsError(f"The cards named {name[:50]} differ, so it matters which of them are gone.")
        groups.subtract(marks[:count])
    if draw.count > groups.total():
        raise OddsError(f"{draw.count:,} cannot be drawn from {groups.total():,} cards.")
    return +groups


def _sums(groups: Counter[int], count: int, budget: int, seed: int) -> Weights:
    span = (max(groups) - min(groups)) // (math.gcd(*groups) or 1)
    if _steps(groups, count, count * span + 1) <= budget:
        return Weights(_exact_sums(groups, count), is_exact=True)
    return simulated(_hands(groups, count, seed) @ list(groups))


def _met(groups: Counter[int], draw: Draw, budget: int, seed: int) -> Weights:
    """How many of the wants are met. They may overlap, so each hand's counts are kept together."""
    places, base = range(len(draw.wants)), draw.count + 1
    fitting = [sum(size for bits, size in groups.items() if bits >> place & 1) for place in places]
    if _steps(groups, draw.count, math.prod(min(size, draw.count) + 1 for size in fitting)) > budget:
        counts = _hands(groups, draw.count, seed) @ [[bits >> at & 1 for at in places] for bits in groups]
        return simulated(sum(want.holds(counts[:, place]) for place, want in enumerate(draw.wants)))
    # With a digit for each want, one sum counts them all.
    digits = {sum((bits >> at & 1) * base**at for at in places): size for bits, size in groups.items()}
    met: Counter[int] = Counter()
    for total, ways in _exact_sums(digits, draw.count).items():
        met[sum(want.holds(total // base**place % base) for place, want in enumerate(draw.wants))] += ways
    return Weights(met, is_exact=True)


def _steps(groups: Mapping[int, int], count: int, outcomes: int) -> float:
    """For each group: the cards drawn so far, times the sums that they can have, times its own share."""
    # The evaluator recurses once for each group.
    if len(groups) > 150 or count > 1000:
        return math.inf
    steps, ways = 0, 1
    for size in groups.values():
        share = min(size, count) + 1
        # Each pair of a count and a share has a cost of its own, worth some twenty sums.
        steps += min(ways * 20, (count + 1) * (outcomes + 20)) * share
        ways = min(ways * share, 10**12)
    return steps + 20 * len(groups) * count * min(count, max(groups.values())) * (len(groups) > 2)


def _exact_sums(groups: Mapping[int, int], count: int) -> dict[int, int]:
    import icepool

    return dict(icepool.Deck(groups).deal(count).sum().items())


def _hands(groups: Mapping[int, int], count: int, seed: int) -> Any:
    """For each trial, how many cards of each group are drawn."""
    import numpy

    sizes = list(groups.values())
    return numpy.random.default_rng(seed).multivariate_hypergeometric(sizes, count, trials_for(len(sizes)))


def _number(text: str) -> float | None:
    try:
        return number if math.isfinite(number := float(text)) else None
    except ValueError:
        return None
