"""Calls, closures, generators and recursion."""
# ruff: noqa: RUF005

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def scaled(value, by=2, *, plus=0):
    return value * by + plus


def total_of(*values, **named):
    return sum(values) + sum(named.values()) + len(named)


def first_or(items: Sequence[T], default: T) -> T:
    return items[0] if items else default


def twice(function: Callable[[int], int], value: int) -> int:
    return function(function(value))


def half(value: float) -> float:
    return value / 2


def double(value: float) -> float:
    return value * 2


def empty_rows(count):
    return [[] for _ in range(count)]


def fresh():
    return []


def fill(items, value):
    items.append(value)


def same(value):
    return value


def case_arguments(n):
    return scaled(n), scaled(n, 3), scaled(by=n, value=2, plus=1), scaled([n], plus=[1]), scaled(*(n, 4))


def case_star_parameters(n):
    return total_of(), total_of(n, 2, extra=n, more=1)


def case_generic(n):
    return first_or(range(n), -1), first_or([[n]], []), first_or((), "a"), first_or([n] * n, None)


def case_functions_as_arguments(n):
    return twice(scaled, n), twice(lambda i: i + n, 1), twice(abs, n)


def case_int_for_float(n):
    return half(n), double(n), list(range(double(n)))


def case_returned_list_is_filled_later(n):
    rows, items = empty_rows(2), fresh()
    rows[n % 2].append(n)
    items.append("a")
    return rows, items


def case_callee_fills_the_list(n):
    numbers, words = [], []
    fill(numbers, n)
    fill(words, "a")
    fill(numbers, None)
    return numbers, words


def case_list_passes_through(n):
    numbers, words = [], []
    same(numbers).append(n)
    same(words).append("a")
    return numbers, words


def optional_argument(n, seen=None):
    if seen is None:
        seen = set()
    seen.add(n)
    return seen


def optional_annotated(n: int, seen: list[int] | None = None) -> list[int]:
    seen = seen or []
    seen.append(n)
    return seen


def case_none_default(n):
    return optional_argument(n), optional_argument(1, {n}), optional_annotated(n), optional_annotated(1, [n])


def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def triangle(n):
    return 0 if n <= 0 else n + triangle(n - 1)


def harmonic(n):
    if n > 0:
        return harmonic(n - 1) + 1 / n
    return 0


def is_even(n):
    return True if n <= 0 else is_odd(n - 1)


def is_odd(n):
    return False if n <= 0 else is_even(n - 1)


def countdown(n, trace):
    if n > 0:
        trace.append(n)
        countdown(n - 1, trace)


def subsets(items):
    if not items:
        return [[]]
    rest = subsets(items[1:])
    return rest + [[items[0], *each] for each in rest]


def paths(depth: int, so_far: tuple[int, ...] = ()) -> list[tuple[int, ...]]:
    if depth <= 0:
        return [so_far]
    return [path for step in range(2) for path in paths(depth - 1, (*so_far, step))]


def longest(n, path=()):
    return path if n <= 0 else longest(n - 1, path + (n,))


def case_recursion(n):
    return fibonacci(n), paths(min(n, 3))


def case_recursion_without_annotations(n):
    trace = []
    countdown(n, trace)
    return triangle(n), harmonic(n), is_even(n), trace


def case_recursion_over_lists(n):
    return subsets(list(range(n % 4)))


def case_recursion_with_a_growing_tuple(n):
    return longest(n)


def case_recursive_closure(n):
    seen = set()

    def visit(i):
        if i in seen or not 0 <= i < n:
            return
        seen.add(i)
        visit(i * 2)
        visit(i + 3)

    visit(1)
    return seen


def case_recursive_closure_with_helper(n):
    memo = {}

    def steps(i):
        return (i - 1, i - 2)

    def ways(i: int) -> int:
        if i <= 0:
            return n
        if i not in memo:
            memo[i] = sum(ways(j) for j in steps(i))
        return memo[i]

    return ways(n), memo


def case_nonlocal(n):
    count = 0

    def bump(by=1):
        nonlocal count
        count += by
        return count

    trace = [bump() for _ in range(n)]
    while bump(2) < 9:
        trace.append(count)
    return count + bump(), trace, sorted(range(n), key=lambda _: -bump()), count


def case_late_binding(n):
    read = lambda: n  # noqa: E731
    bound = lambda m=n: m  # noqa: E731
    lazy = (i + n for i in range(n))
    n += 10
    return read(), bound(), list(lazy)


def adder(amount):
    return lambda value: value + amount


def counter():
    count = 0

    def tick():
        nonlocal count
        count += 1
        return count

    return tick


def case_returned_closure(n):
    one, other, tick = adder(n), adder(1), counter()
    return one(1), other(5), [tick() for _ in range(n)], tick()


def case_tuple_of_functions(n):
    return [function(n) for function in (half, scaled, abs)]


CHECKS = [half, double]


def case_list_of_functions(n):
    return [function(n) for function in CHECKS]


def case_lambda_made_in_a_loop(n):
    trace = []
    for i in range(n):

        def near(j):
            return abs(j - i)  # noqa: B023

        trace.append(min(range(0, 9, 3), key=near))
    return trace


def evens(items: Iterable[int]) -> Iterator[int]:
    for item in items:
        if item % 2 == 0:
            yield item


def sandwich(n):
    yield -1
    if n == 3:
        return
    yield from evens(range(n))
    yield -2


def naturals():
    i = 0
    while True:
        yield i
        i += 1


def squares(n):
    return (i * i for i in range(n))


def listed(n) -> Iterable[int]:
    return [n, n]


def case_generators(n):
    return list(sandwich(n)), sum(evens(sandwich(n))), 2 in sandwich(n), max(sandwich(n)), list(listed(n))


def case_returned_generator_expression(n):
    return list(squares(n)), sum(squares(3))


def case_endless_generator(n):
    return next(i for i in naturals() if i > n)


def case_generator_is_lazy(n):
    trace = []

    def source():
        for i in range(n):
            trace.append(i)
            yield i
            trace.append(-i)

    for item in source():
        if item == 1:
            continue
        if item == 3:
            break
        trace.append(100)
    return trace, any(i > 0 for i in source())


def case_nested_generators(n):
    return [(i, j) for i in sandwich(n) for j in sandwich(i)]


def case_consumer_error_skips_the_generators_handler(n):
    def source():
        try:
            yield 1
        except ZeroDivisionError:
            yield 2

    return [item // n for item in source()]


def case_stop_iteration_caught_at_once(n):
    try:
        return next(i for i in range(n) if i > 1)
    except StopIteration:
        return -1


def case_return_from_inside_a_generators_loop(n):
    for item in sandwich(n):
        if item > 0:
            return item
    return None


def case_generator_in_a_variable(n):
    candidates = (i for i in range(n) if i % 2)
    if n > 4:
        return max(candidates)
    return sum(candidates)


def traced(function):
    def wrapper(*arguments, **keywords):
        return function(*arguments, **keywords) + 1

    return wrapper


@traced
def decorated(n, by=1):
    return n * by


def case_decorator(n):
    return decorated(n), decorated(n, by=3)
