"""Corners where a compiler could quietly differ from Python."""
# ruff: noqa: PIE796, RUF005, RUF012

import enum
from dataclasses import InitVar, dataclass, field
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
U = TypeVar("U")


class Vector(NamedTuple):
    x: int
    y: int

    def __add__(self, other):
        return Vector(self.x + other[0], self.y + other[1])


def shifted(point: tuple[int, int]) -> tuple[int, int]:
    return point + (1, 1)


def case_a_named_tuple_keeps_its_operators(n):
    points = [Vector(n, 1)]
    points.append(points[0] + points[0])
    return (
        shifted(Vector(n, 2)),
        shifted((n, 2)),
        points,
        sum(points, Vector(0, 0)),
        points[0][n % 2],
        {Vector(1, 1): 2}.get((n, 1)),
    )


def case_text_is_not_none(n):
    text = f"{n}"
    maybe = text if n else None
    return text is None, maybe is None, str(n) is not None


def case_joining_numbers_fails(n):
    ", ".join(list(range(n)))
    return n


def case_none_in_a_built_in(n):
    value = n if n else None
    return abs(value)


def case_reversed_takes_the_length_at_once(n):
    items = [1, 2]
    backwards = reversed(items)
    items.append(n)
    return list(backwards)


def case_zip_asks_a_generator_no_more_than_python_does(n):
    trace = []

    def source():
        for i in range(3):
            trace.append(i)
            yield i

    return list(zip(range(n), source(), strict=False)), list(zip(source(), range(n), strict=False)), trace


def case_strict_zip_with_a_generator(n):
    return list(zip(range(n), (i for i in range(3)), strict=True))


class Ledger:
    """Indexed by key, but iterated by value."""

    def __init__(self):
        self.entries = {0: 5, 7: 6}

    def __getitem__(self, key):
        return self.entries[key]

    def __len__(self):
        return len(self.entries)

    def __iter__(self):
        yield from self.entries.values()


def case_zip_iterates_rather_than_indexes(n):
    return list(zip(range(n), Ledger(), strict=False))


class Registered:
    early: list[int]

    def __init__(self, n, registry):
        if n > 1:
            self.early = [n]
            registry.append(self)
        elif n > 0:
            registry.append(self)


def case_fields_set_on_only_some_paths(n):
    registry = []
    made = Registered(n, registry)
    return [hasattr(each, "early") for each in registry], getattr(made, "early", None)


@dataclass(frozen=True)
class Price:
    gold: int = 0
    notes: list[int] = field(default_factory=list, hash=False)


class Good:
    price: Price = Price(3)
    tags: list[str] = ["plain"]


def case_class_level_defaults(n):
    good = Good()
    if n > 1:
        good.price = Price(n)
    return good.price.gold, good.tags, good.price is Good.price, good.tags is Good.tags


def case_a_field_left_out_of_the_hash(n):
    return Price(n) in {Price(1), Price(2, [1])}


@dataclass(slots=True)
class Slotted:
    value: int
    scale: InitVar[int] = 2

    def __post_init__(self, scale):
        self.value *= scale


def case_slots_refuse_a_misspelt_field(n):
    slotted = Slotted(n)
    if n > 2:
        slotted.valeu = 1
    return slotted.value, Slotted(n, scale=3).value


class Holder(Generic[T]):
    def __init__(self, item: T):
        self.item: T = item

    def size(self):
        return 1


class Marked:
    def mark(self):
        return 2


class MarkedHolder(Marked, Holder[int]):
    pass


class MarkedOnly(Marked):
    def size(self):
        return 0


def case_a_generic_base_reached_through_a_mixin(n):
    things = [MarkedOnly(), MarkedHolder(n)]
    return [thing.size() + thing.mark() for thing in things], things[1].item


class Phase(enum.Enum):
    OFF = 0
    DRAW = 1
    ALIAS = 1

    def __bool__(self):
        return self is not Phase.OFF


def case_enum_aliases_and_truth(n):
    phase = Phase(n % 2)
    return bool(phase), phase is Phase.ALIAS, list(Phase), Phase["ALIAS"], phase or None, bool(Phase.OFF)


class Careless:
    def __init__(self, rank):
        self.rank = rank

    def __eq__(self, other):
        return self.rank == other.rank


def case_an_authors_equality_is_asked_about_none(n):
    return Careless(n) == (Careless(1) if n else None)


@dataclass
class Seat:
    number: int
    left: "Seat | None" = None


def case_records_in_a_ring(n):
    seats = [Seat(i) for i in range(3)]
    for i, seat in enumerate(seats):
        seat.left = seats[i - 1]
    return seats.index(seats[n % 3].left), seats[0] in seats


class Base:
    limit = 1

    def __init__(self):
        self.count = 0


class Derived(Base):
    limit = 2

    def both(self):
        return self.limit, super().limit


def case_super_reads_a_class_attribute(n):
    return Derived().both(), n


def case_an_exception_leaves_a_half_run_loop(n):
    total, last = 0, None
    try:
        for i in range(5):
            last = i
            total += 10 // (n - i)
    except ZeroDivisionError:
        total = -total
    return total, last


def case_previous_value_in_a_loop(n):
    trace = []
    for i in range(n):
        current = [i]
        if i:
            trace.append(previous[0])  # noqa: F821
        previous = current  # noqa: F841
    return trace


def case_a_closure_undoes_narrowing(n):
    value = n if n > 0 else None

    def forget():
        nonlocal value
        value = None

    if value is not None:
        forget()
        return value
    return 0


def case_recursive_closure_beside_an_unset_namesake(n):
    def count(depth):
        return 1 if depth <= 0 else sum(count(depth - step) for step in (1, 2))

    total = count(n)
    for step in range(2):
        total += step
    return total


def deepest(n):
    if n <= 0:
        return None
    below = deepest(n - 1)
    return (n, [0.5]) if below is None else (below[0], [*below[1], n])


def case_recursion_whose_result_widens(n):
    return deepest(n)


class Tree:
    def __init__(self, depth):
        self.children = [Tree(depth - 1) for _ in range(min(depth, 2))]

    def size(self):
        return 1 + sum(child.size() for child in self.children)


def case_recursive_constructor(n):
    return Tree(n % 5).size()


def case_optional_containers(n):
    items = [] if n else None
    table = None if n > 2 else {}
    if items is not None:
        items.append(n)
    if table is not None:
        table[n] = items
    return items, table


def case_two_empty_lists_meet(n):
    odd, even = [], []
    for i in range(n):
        (odd if i % 2 else even).append(i)
    return odd, even


def case_lists_filled_through_a_tuple(n):
    sides = ([], [])
    for i in range(n):
        sides[i % 2].append(i)
    return sides


def case_a_list_that_stays_empty(n):
    items, table = [], {}
    return (
        items,
        len(items),
        n in items,
        sorted(items),
        sum(items),
        max(items, default=n),
        [i + 1 for i in items],
        table.get(n),
        list(table.items()),
        items + [n],
    )


def case_chained_assignment_aliases(n):
    one = other = []
    one.append(n)
    return other


class Pocket(Generic[T]):
    def __init__(self):
        self.items: list[T] = []

    def put(self, item: T):
        self.items.append(item)


class DeepPocket(Pocket[U]):
    pass


def case_a_generic_subclass_with_its_own_variable(n):
    pocket = DeepPocket()
    pocket.put(n)
    return pocket.items


def case_a_large_dict_is_emptied_from_its_end_and_refilled(number):
    stock, seen = {key * 64: key for key in range(60 + number % 7)}, []
    for step in range(200):
        seen.append(stock.popitem() if stock else (0, 0))
        if step % 3 == 0:
            stock[step * 32] = step
            stock.pop(step * 64, 0)
    return seen, stock, [key for key in range(0, 7000, 32) if key in stock]
