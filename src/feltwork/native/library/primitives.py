"""Operations that the compiler turns straight into instructions. They do not run on the interpreter."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from feltwork.native.problems import Limit

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def cold(function: F) -> F:
    """Mark a function as rarely run, so that it is never inlined."""
    function.is_cold = True  # type: ignore[attr-defined]
    return function


def moves_buffers(function: F) -> F:
    """Mark a function that touches no field and no length, so that callers need not read those again."""
    function.moves_buffers = True  # type: ignore[attr-defined]
    return function


def inlined(function: F) -> F:
    """Mark a function as compiled in place, so that each caller has its own guess of the result."""
    function.is_inlined = True  # type: ignore[attr-defined]
    return function


def view(function: F) -> F:
    """Mark a generator method whose result has its object's length, and can be looped over again."""
    function.is_view = True  # type: ignore[attr-defined]
    return function


def same(one: object, other: object) -> bool:
    """Equality as containers test it. It also runs on the interpreter."""
    return one is other or one == other


def _compiled_only() -> NoReturn:
    raise NotImplementedError("this operation exists only in compiled code")


def positional(function: object, /, *arguments: object, **keywords: object) -> tuple[Any, ...]:
    """The arguments of a call of a function, in the order of its parameters, with its defaults."""
    _compiled_only()


def stop(limit: Limit) -> NoReturn:
    """Give up, and leave the answer to the host."""
    _compiled_only()


def burn() -> None:
    """Use a unit of fuel, in a loop of the library's that may be far longer than its data."""
    _compiled_only()


def refuse(reason: str, advice: str) -> NoReturn:
    """Make compiling fail, if this call is reachable for the types at hand."""
    _compiled_only()


def empty_like(items: Any, capacity: int) -> Any:
    """A new list for the same type of item, with room for so many."""
    _compiled_only()


def as_tuple(items: list[T]) -> tuple[T, ...]:
    """The same list as a tuple. Nothing else may refer to it."""
    _compiled_only()


def characters(text: str) -> tuple[str, ...]:
    _compiled_only()


def capacity(items: list[T]) -> int:
    _compiled_only()


def set_length(items: list[T], length: int) -> None:
    _compiled_only()


def check_writable(items: list[T]) -> None:
    """Stop if the list is a module-level constant. It does nothing on the interpreter."""


def leading_zeros(value: int) -> int:
    _compiled_only()


def set_bits(value: int) -> int:
    _compiled_only()


def c_function(name: str, *arguments: float) -> float:
    """Call a function of C's mathematical library, as CPython does."""
    _compiled_only()


def context() -> int:
    """The address of the machine's context."""
    _compiled_only()


def root() -> Any:
    """The root of the state."""
    _compiled_only()


def address(reference: object) -> int:
    _compiled_only()


def reads_raw() -> None:
    """Code that gets at fields by `peek` or `poke` must tell tailoring so, by this or one of the next two."""
    _compiled_only()


def swaps_raw(one: object, other: object) -> None:
    """References to either may be overwritten by references to the other."""
    _compiled_only()


def forges_raw() -> None:
    """A reference is about to be made from an address."""
    _compiled_only()


def peek(address: int) -> int:
    _compiled_only()


def poke(address: int, word: int) -> None:
    _compiled_only()


def poke_byte(address: int, byte: int) -> None:
    _compiled_only()


def add_single(address: int, amount: float) -> None:
    """Add to the 32-bit float at an address."""
    _compiled_only()


def move_memory(target: int, source: int, size: int) -> None:
    _compiled_only()


def clock() -> float:
    """Seconds since the epoch."""
    _compiled_only()


def wrapping_add(left: int, right: int) -> int:
    _compiled_only()


def wrapping_multiply(left: int, right: int) -> int:
    """This one also runs on the interpreter, so that dicts can be frozen with their index built."""
    return (left * right + 2**63) % 2**64 - 2**63


def rotate_left(value: int, places: int) -> int:
    _compiled_only()


def shift_right(value: int, places: int) -> int:
    _compiled_only()
