"""Arithmetic that takes more than an instruction, and the `math` module."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from feltwork.native.library.primitives import c_function, leading_zeros, set_bits, stop
from feltwork.native.problems import Limit


def abs_(number: Any) -> Any:
    if number is None:
        raise TypeError
    if isinstance(number, float):
        return c_function("fabs", number)
    if isinstance(number, int):
        return -number if number < 0 else +number
    return number.__abs__()


def divmod_(left: Any, right: Any) -> Any:
    return left // right, left % right


def bit_count(number: int) -> int:
    return set_bits(abs(number))


def bit_length(number: int) -> int:
    return 64 - leading_zeros(abs(number))


def int_power(base: int, exponent: int) -> int:
    if exponent < 0:
        stop(Limit.UNSURE)
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


def _finite(result: float) -> float:
    """Where C gives an infinity or a NaN, Python may raise one of several errors, so ask it."""
    if not isfinite(result):
        stop(Limit.UNSURE)
    return result


def float_power(base: float, exponent: float) -> float:
    return _finite(c_function("pow", base, exponent))


def float_modulo(left: float, right: float) -> float:
    if right == 0:
        raise ZeroDivisionError
    remainder = _finite(c_function("fmod", left, right))
    if remainder == 0:
        return c_function("copysign", 0.0, right)
    return remainder + right if (right < 0) != (remainder < 0) else remainder


def float_floor_divide(left: float, right: float) -> float:
    if right == 0:
        raise ZeroDivisionError
    remainder = _finite(c_function("fmod", left, right))
    quotient = (left - remainder) / right
    if remainder != 0 and (right < 0) != (remainder < 0):
        quotient -= 1.0
    if quotient == 0:
        return c_function("copysign", 0.0, left / right)
    floored = c_function("floor", quotient)
    return floored + 1.0 if quotient - floored > 0.5 else floored


def round_(number: Any, ndigits: Any = None) -> Any:
    if isinstance(number, float):
        return int(c_function("nearbyint", number)) if ndigits is None else _round_float(number, ndigits)
    if ndigits is None or ndigits >= 0:
        return +number
    unit = 10**-ndigits
    units, rest = divmod(number, unit)
    return (units + (2 * rest > unit or (2 * rest == unit and units % 2 == 1))) * unit


def _round_float(number: float, digits: int) -> float:
    """Python rounds the exact decimal value. Scaling rounds too, so what it lost decides an apparent tie."""
    if not 0 <= digits <= 15 or not abs(number) < 2.0**51 / 10**digits:
        stop(Limit.UNSURE)
    scale = float(10**digits)
    scaled = number * scale
    lost, nearest = c_function("fma", number, scale, -scaled), c_function("nearbyint", scaled)
    if abs(scaled - nearest) == 0.5 and lost != 0:
        nearest = scaled + c_function("copysign", 0.5, lost)
    return c_function("copysign", nearest / scale, number)


def floor(number: Any) -> int:
    return int(c_function("floor", number)) if isinstance(number, float) else int(number)


def ceil(number: Any) -> int:
    return int(c_function("ceil", number)) if isinstance(number, float) else int(number)


def is_integer(number: float) -> bool:
    return isfinite(number) and c_function("floor", number) == number


def isfinite(number: float) -> bool:
    return c_function("fabs", number) < math.inf


def isinf(number: float) -> bool:
    return c_function("fabs", number) == math.inf


def isnan(number: float) -> bool:
    return number != number


def log(number: float, base: Any = None) -> float:
    natural = _finite(c_function("log", number))
    return natural if base is None else natural / _finite(c_function("log", base))


def gcd(left: int, right: int) -> int:
    while right:
        left, right = right, left % right
    return abs(left)


def lcm(left: int, right: int) -> int:
    return abs(left // gcd(left, right) * right) if left and right else 0


def isqrt(number: int) -> int:
    if number < 0:
        raise ValueError
    guess, better = +number, number // 2 + number % 2
    while better < guess:
        guess, better = better, (better + number // better) // 2
    return guess


def factorial(number: int) -> int:
    if number < 0:
        raise ValueError
    return int(prod(range(2, number + 1)))


def comb(total: int, chosen: int) -> int:
    if total < 0 or chosen < 0:
        raise ValueError
    ways = int(chosen <= total)
    for taken in range(min(chosen, total - chosen)):
        ways = ways * (total - taken) // (taken + 1)
    return ways


def perm(total: int, chosen: int) -> int:
    if total < 0 or chosen < 0:
        raise ValueError
    return 0 if chosen > total else int(prod(range(total - chosen + 1, total + 1)))


def isclose(one: float, other: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError
    gap, larger = abs(float(one) - other), max(abs(one), abs(other))
    return one == other or (isfinite(larger) and (gap <= rel_tol * larger or gap <= abs_tol))


def radians(angle: float) -> float:
    return angle * (math.pi / 180)


def degrees(angle: float) -> float:
    return angle * (180 / math.pi)


def prod(numbers: Any, *, start: Any = 1) -> Any:
    for number in numbers:
        start = start * number
    return start


def _from_c(name: str) -> Callable[..., float]:
    def function(*arguments: float) -> float:
        return _finite(c_function(name, *arguments))

    return function


_IN_C = (
    "sqrt exp log2 log10 log1p expm1 sin cos tan asin acos atan atan2 sinh cosh tanh fabs fmod copysign pow"
)
_ON_FLOATS: list[Callable[..., Any]] = [floor, ceil, isfinite, isinf, isnan, isclose, log, radians, degrees]
_ON_INTS: list[Callable[..., Any]] = [gcd, lcm, isqrt, factorial, comb, perm, prod]

FUNCTIONS: dict[Any, Callable[..., Any]] = {
    abs: abs_,
    divmod: divmod_,
    round: round_,
    **{getattr(math, name): _from_c(name) for name in _IN_C.split()},
    **{getattr(math, function.__name__): function for function in _ON_FLOATS + _ON_INTS},
}
METHODS: dict[str, Callable[..., Any]] = {
    "bit_count": bit_count,
    "bit_length": bit_length,
    "is_integer": is_integer,
}
