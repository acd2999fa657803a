"""Objects: fields, inheritance, properties, generics and special methods."""
# ruff: noqa: RUF005

from __future__ import annotations

import abc
import functools
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Protocol, Self, TypeVar

T = TypeVar("T")


class Piece(abc.ABC):
    worth: ClassVar[int] = 0
    steps = (1,)

    def __init__(self, place, moved=False):
        self.place, self.moved = place, moved
        self.history = []
        self.captor = None

    @abc.abstractmethod
    def reach(self): ...
    def move(self, to):
        self.history.append(self.place)
        self.place, self.moved = to, True

    @property
    def value(self):
        return self.worth + self.moved

    @classmethod
    def at_home(cls):
        return cls(cls.worth)

    @staticmethod
    def distance(one, other):
        return abs(one.place - other.place)

    def twin(self) -> Self:
        return type(self)(self.place)

    def targets(self):
        for step in self.steps:
            yield self.place + step


class Pawn(Piece):
    worth = 1

    def reach(self):
        return [self.place + 1]


class Rook(Piece):
    worth = 5
    steps = (1, 2, 3)

    def __init__(self, place, moved=False):
        super().__init__(place, moved)
        self.castled = False

    def reach(self):
        return list(range(self.place))

    def move(self, to):
        super().move(to * 2)
        self.castled = True

    @property
    def value(self):
        return super().value + 10

    def targets(self):
        yield 0
        yield from super().targets()


class Ghost(Piece):
    def reach(self):
        return []

    def move(self, to):
        Piece.move(self, -to)


def army(n):
    return [(Pawn(i), Rook(i), Ghost(i))[i % 3] for i in range(n)]


def case_overriding(n):
    pieces = army(n)
    for piece in pieces:
        piece.move(n)
    return [(each.place, each.value, each.history, each.reach(), each.steps) for each in pieces]


def case_overridden_generator(n):
    return [target for piece in army(n) for target in piece.targets()]


def case_overridden_generator_in_builtins(n):
    return [(list(piece.targets()), max(piece.targets())) for piece in army(n)]


def case_list_widens_to_the_base(n):
    pieces = [Pawn(1)]
    pieces.append(Rook(n))
    return [each.worth for each in pieces + [Ghost(0)]]


def case_isinstance(n):
    pieces = army(n)
    rooks = [each for each in pieces if isinstance(each, Rook)]
    return (
        [each.castled for each in rooks],
        sum(isinstance(each, Pawn | Ghost) for each in pieces),
        [type(each) is Pawn for each in pieces],
    )


def case_attribute_of_a_subclass(n):
    return [each.castled for each in army(n)[1:]]


def case_reflection(n):
    return [
        (
            hasattr(each, "castled"),
            getattr(each, "castled", None),
            type(each).__name__,
            each.__class__.__name__,
        )
        for each in army(n)
    ]


def case_class_methods(n):
    return Rook.at_home().place, [
        (each.at_home().place, each.twin().value, each.distance(each, Pawn(9))) for each in army(n)
    ]


def case_abstract_class(n):
    return Piece(n).place


def case_classes_in_a_loop(n):
    return [kind(n).value for kind in (Pawn, Rook)]


def case_none_then_object(n):
    victim = Pawn(0)
    for piece in army(n):
        victim.captor = piece
    return victim.captor.place if victim.captor else None


def case_match_classes(n):
    trace = []
    for piece in army(n):
        match piece:
            case Rook(castled=False, place=place) if place > 1:
                trace.append(place)
            case Pawn() | Ghost():
                trace.append(-piece.worth)
    return trace


def case_objects_as_keys(n):
    pieces = army(n)
    places = {piece: piece.place for piece in pieces}
    chosen = set(pieces[::2])
    return [(places[each], each in chosen, pieces.index(each)) for each in reversed(pieces)], Pawn(
        0
    ) in places


def case_bound_methods(n):
    piece, trace = Rook(n), []
    move, add = piece.move, trace.append
    move(3)
    add(piece.place)
    return trace, [each.place for each in sorted(army(n), key=Tally(2).gap)]


class Base:
    def __init__(self):
        self.trace = []

    def visit(self):
        self.trace.append(0)


class Left(Base):
    def __init__(self):
        super().__init__()
        self.left = 1

    def visit(self):
        self.trace.append(self.left)
        super().visit()


class Right(Base):
    def __init__(self):
        super().__init__()
        self.right = 2.5

    def visit(self):
        self.trace.append(self.right)
        super().visit()


class Both(Left, Right):
    pass


class Flying:
    def height(self):
        return self.place * 2


class Bird(Flying, Pawn):
    pass


class Plane(Flying, Rook):
    pass


def case_diamond(n):
    things = [Left(), Right(), Both()]
    for thing in things * n:
        thing.visit()
    return [thing.trace for thing in things]


def case_mixin(n):
    pieces = [Bird(n), Plane(1), Pawn(2)]
    flying = [Bird(n), Plane(1)]
    return [each.height() + each.value for each in pieces if isinstance(each, Flying)], [
        each.value + each.height() for each in flying
    ]


def case_mixin_passed_as_its_annotation(n):
    def lift(thing: Flying) -> int:
        return thing.height() + thing.worth

    return lift(Bird(n)), lift(Plane(n))


@functools.total_ordering
class Tally:
    __slots__ = ("__count",)

    def __init__(self, count):
        self.__count = count

    @property
    def count(self):
        return self.__count

    @count.setter
    def count(self, value):
        self.__count = max(0, value)

    def gap(self, piece):
        return abs(piece.place - self.count)

    def __eq__(self, other):
        if not isinstance(other, Tally):
            return NotImplemented
        return self.count == other.count

    def __lt__(self, other):
        return self.count < other.count

    def __hash__(self):
        return hash(self.count)

    def __bool__(self):
        return self.count > 0

    def __call__(self, by):
        return self.count * by

    def __iadd__(self, more):
        self.count += more
        return self


def case_property_setter(n):
    tally = alias = Tally(1)
    tally.count -= n
    tally += 2
    return alias.count, tally(3), bool(Tally(n))


def case_own_equality(n):
    return (
        Tally(n) == Tally(1),
        Tally(n) != Tally(1),
        Tally(n) == n,
        Tally(n) in {Tally(2)},
        max(Tally(n), Tally(2)).count,
    )


def case_total_ordering(n):
    return Tally(n) >= Tally(1), Tally(n) <= Tally(1), Tally(n) > Tally(2)


class Contrary:
    def __eq__(self, other):
        return True

    def __ne__(self, other):
        return True


class Never:
    def __eq__(self, other):
        return False


def case_own_inequality(n):
    return Contrary() != Contrary(), Contrary() == None  # noqa: E711


def case_containers_try_identity_first(n):
    thing = Never()
    return (
        thing in [thing],
        [thing] == [thing],
        [thing].count(thing),
        (thing, n) == (thing, n),
        thing in (thing,),
        thing == thing,
    )


class Stack(Generic[T]):
    def __init__(self) -> None:
        self.items: list[T] = []

    def push(self, item: T) -> None:
        self.items.append(item)

    def pop(self) -> T:
        return self.items.pop()

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, place):
        return self.items[place]


@dataclass
class Box(Generic[T]):
    content: T


class Numbers(Stack[int]):
    def total(self) -> int:
        return sum(self.items)


class Row:
    def __init__(self, items):
        self.items = items

    def __iter__(self):
        return iter(self.items)


def case_generic_classes(n):
    words, pairs, numbers = Stack[str](), Stack(), Numbers()
    words.push("a")
    pairs.push((n, 1.5))
    numbers.push(n)
    inner: Stack[list[int]] = Stack()
    inner.push([])
    inner[0].append(n)
    return (
        words.pop(),
        pairs.pop(),
        numbers.total(),
        list(inner),
        bool(words),
        n in numbers,
        list(reversed(numbers)),
    )


def case_generic_dataclass(n):
    return Box(n).content, Box("a").content, Box(Box([n])).content.content, Box(n) == Box(1)


def case_slice_through_getitem(n):
    numbers = Numbers()
    for i in range(n):
        numbers.push(i)
    return numbers[1:], numbers[::-2], numbers[: n - 1]


def case_iter_returns_an_iterator(n):
    return sum(Row([n, 2])), [*Row([1])], n in Row([1, 2])


@dataclass
class Node:
    value: int
    children: list[Node] = field(default_factory=list)
    parent: Node | None = field(default=None, compare=False)
    marks: dict[str, int] = field(default_factory=lambda: {"a": 1})
    depth: int = field(init=False)

    def __post_init__(self):
        self.depth = 0 if self.parent is None else self.parent.depth + 1
        if self.parent:
            self.parent.children.append(self)

    def size(self) -> int:
        return 1 + sum(child.size() for child in self.children)


def case_tree(n):
    nodes = [Node(0)]
    for i in range(n):
        nodes.append(Node(i, parent=nodes[i // 2]))
    return nodes[0].size(), [node.depth for node in nodes], nodes[0] == Node(0), nodes[-1].marks


class Link:
    def __init__(self, value, rest=None):
        self.value, self.rest = value, rest


def case_linked_list(n):
    head = None
    for i in range(n):
        head = Link(i, head)
    trace = []
    while head:
        trace.append(head.value)
        head = head.rest
    return trace


class Scorer(Protocol):
    def score(self) -> int: ...


class Flat:
    def score(self) -> int:
        return 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Scaled:
    by: int = 2

    def score(self) -> int:
        return self.by


def scored(thing: Scorer) -> int:
    return thing.score()


def case_protocol_parameter(n):
    return scored(Flat()), scored(Scaled(by=n))


def case_unrelated_classes_in_one_list(n):
    things: list[Flat | Scaled] = [Flat(), Scaled(by=n)]
    either = Flat() if n > 1 else Scaled()
    return [thing.score() for thing in things], either.score()


class Purse:
    coins = 0

    def __init__(self):
        self.goods = {}
        self.seen = set()
        self.slots = [None] * 3
        self.rows = [[] for _ in range(2)]
        self.last = ()

    def reset(self):
        self.goods = {}
        self.rows = []


def case_unannotated_fields(n):
    purse = Purse()
    for i in range(n):
        purse.coins += i / 2
        purse.goods["a"] = purse.goods.get("a", 0) + i
        purse.seen.add((i, i))
        purse.slots[i % 3] = "x"
        purse.rows[i % 2].append(i)
        purse.last = (*purse.last, i)
    result = purse.coins, purse.goods, purse.seen, purse.slots, purse.rows, purse.last
    purse.reset()
    return result, purse.rows, Purse().coins


def case_field_added_from_outside(n):
    purse = Purse()
    if n > 0:
        purse.owner = Pawn(n)
    return purse.owner.place if hasattr(purse, "owner") else None


@dataclass(frozen=True)
class Action:
    player: int


@dataclass(frozen=True)
class Bid(Action):
    amount: int


@dataclass(frozen=True)
class Fold(Action):
    pass


def case_records_with_subclasses(n):
    actions = [Bid(0, n), Fold(1), Bid(0, 2), Action(1)]
    trace = []
    for action in actions:
        match action:
            case Bid(player, amount):
                trace.append(player + amount)
            case Fold(player):
                trace.append(-player)
    return trace, len(set(actions)), actions.count(Fold(1))


class Thing:
    def targets(self, yard):
        return yard.things


class Beast(Thing):
    wounds: int = 0

    def targets(self, yard):
        return yard.beasts

    def strike(self, times):
        return self.wounds * times


class Keeper(Thing):
    strike: int = 4

    def wounds(self):
        return 7


class Bell(Thing):
    def strike(self):
        return 12


class Yard:
    beasts: list[Beast]
    things: list[Thing]
    tamed: tuple[Beast, ...] = ()

    def __init__(self):
        self.beasts, self.things = [Beast(), Beast()], [Beast(), Keeper(), Bell()]


def case_lists_of_different_classes_can_be_read_as_one(n):
    yard = Yard()
    targets = yard.things[n % 3].targets(yard)
    yard.beasts.append(Beast())
    longer = targets[1:] + [Bell()]
    own = targets.copy()
    own.append(Keeper())
    return [isinstance(each, Beast) for each in (*targets, *longer, *own)], targets is yard.beasts


def case_a_name_means_other_things_in_other_classes(n):
    beast, keeper, bell = Yard().things
    beast.wounds += n
    beast.wounds = beast.wounds + keeper.wounds()
    return beast.strike(2), keeper.strike, bell.strike()


def case_a_tuple_in_a_field_grows_by_its_annotation(n):
    yard = Yard()
    yard.tamed += (yard.things[0] if n > -9 else None,)
    return [beast.wounds for beast in yard.tamed]
