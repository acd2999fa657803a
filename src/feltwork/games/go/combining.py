"""Refusing a combination of variants in which one would silently undo another."""

from __future__ import annotations

from itertools import combinations, product
from types import FunctionType

from feltwork import FeltworkError


def check_combination(combined: type, base: type) -> None:
    """Two variants contradict each other if both rewrite a method, and the first does not call `super()`."""
    variants = [each for each in combined.__mro__[1:] if issubclass(each, base) and each is not base]
    for skipper, writer in product([combined, *variants], repeat=2):
        for name in vars(skipper).get("skips", ()):
            if name in vars(writer) and not issubclass(writer, skipper) and not issubclass(skipper, writer):
                raise FeltworkError(
                    f"{skipper.__name__} and {writer.__name__} contradict each other: "
                    f"the second writes {name}(), which the first never calls."
                )
    for first, second in combinations(variants, 2):
        if any(issubclass(parent, first) and issubclass(parent, second) for parent in combined.__bases__):
            continue
        for name, method in vars(first).items():
            if (
                isinstance(method, FunctionType)
                and "__class__" not in method.__code__.co_freevars
                and name in vars(second)
                and name not in vars(combined)
            ):
                raise FeltworkError(
                    f"{first.__name__} and {second.__name__} contradict each other: both write {name}(), and "
                    f"{first.__name__}'s does not call super(). Write {name}() in {combined.__name__}, "
                    "or try them in the other order."
                )
