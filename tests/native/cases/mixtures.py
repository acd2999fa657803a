"""Values of several kinds: words and numbers among objects, tuples and enums' members."""

import enum
from dataclasses import dataclass
from typing import NamedTuple


class Order(enum.Enum):
    HOLD = 0
    FOLD = 1


class Spot(NamedTuple):
    x: int
    y: int


@dataclass
class Unit:
    name: str
    health: int = 1

    def title(self):
        return "a unit"


@dataclass
class Giant(Unit):
    reach: int = 2


@dataclass
class Diary:
    last: Unit | str | None = None


STAKES = [0, 5, "all in", Order.FOLD]


def _offer(number):
    return [Unit("pawn", number), Giant("ogre"), "pass", "", 0, 7, Order.HOLD, Spot(1, number), None]


def _heal(unit: Unit) -> int:
    unit.health += 1
    return unit.health


def case_each_kind_is_equal_only_to_its_own(number):
    offer = _offer(number)
    tests = [(each == "pass", each != 0, each is Order.HOLD, each == (1, 2), bool(each)) for each in offer]
    return tests, [[one == other for one in offer] for other in offer], offer.index(7), number in offer


def case_isinstance_tells_the_kinds_apart(number):
    found = []
    for each in _offer(number):
        if isinstance(each, Giant):
            found.append(each.reach)
        elif isinstance(each, str | Order):
            found.append(-1 if isinstance(each, Order) else len(each))
        elif isinstance(each, int):
            found.append(each + 100)
        elif each is not None:
            found.append(getattr(each, "health", 0) + hasattr(each, "x"))
    return found


def case_match_tells_the_kinds_apart(number):
    found = []
    for each in _offer(number):
        match each:
            case "pass" | Order.HOLD | None:
                found.append(-1)
            case (x, y):
                found.append(x + y)
            case Unit(health=health):
                found.append(health)
            case int(amount):
                found.append(amount)
    return found


def case_what_is_not_a_word_is_used_without_a_test(number):
    units, total = [Unit("pawn", number)], 0
    for pick in units + ["pass", "draw"]:  # noqa: RUF005
        if pick not in ("pass", "draw"):
            total += _heal(pick) + pick.health
            pick.health = 3
    for stake in STAKES:
        total += stake * 2 if stake not in ("all in", Order.FOLD) else 1
    for place in ["pass", Spot(2, number)]:
        if place != "pass":
            x, y = place
            total += x + y + place[0] + place.y
    return total, units[0].health, [stake in range(3) for stake in STAKES]


def case_an_attribute_that_several_kinds_have_is_each_ones_own(number):
    return [each.name for each in [Unit("pawn"), Order.FOLD]], [each.title() for each in [Unit(""), "pass"]]


def case_tuples_mix_place_by_place(number):
    moves = [("heal", Unit("pawn", number)), ("bid", number), "pass"]
    return [move[1].health if move[0] == "heal" else move[1] + 1 for move in moves if move != "pass"]


def case_a_mixture_is_kept_in_lists_fields_and_keys(number):
    options = [Unit("pawn")]
    options.append("pass")
    options += [number]
    diary = Diary()
    diary.last = options[0]
    named = diary.last.name
    diary.last = "none" if number % 2 else Giant("ogre")
    options.remove("pass")
    stakes = {stake: place for place, stake in enumerate(STAKES)}
    pick = (number, "a", Order.FOLD)[number % 3]
    return named, diary.last == "none", len(options), stakes["all in"], stakes.get(number), pick == "a"
