"""Compiled code knows the first word of a text built during play, or knows that it does not."""

import pytest

from feltwork.native.problems import Limit

from .harness import Batch, load_text

CASE = """\
from feltwork.native.library.primitives import stop
from feltwork.native.library.strings import first_word, opening
from feltwork.native.problems import Limit

def word(text: str):
    start = opening(text)
    if start is None:
        stop(Limit.TEXT)
    return first_word(start)

def case(n):
    verb = "Buy" if n > 2 else "Gain two" if n else ""
    built = f"Play {{n}} cards"
    return word({})
"""


def compiled(tmp_path, expression):
    case = load_text(tmp_path, CASE.format(expression)).case
    return Batch([case]), case


@pytest.mark.parametrize(
    "expression",
    [
        "verb",
        "built",
        "f'Buy: {n}'",
        "f'{verb} {n}'",
        "f'{verb}'",
        "f'{built}s'",
        "'Pay ' + str(n) + '!'",
        "verb + ' now'",
        "'Bid %d' % n",
        "'Bid {}'.format(n)",
        "str(built)",
        "built if n % 2 else verb",
        "[built, verb][n % 2]",
    ],
)
def test_a_fixed_first_word_is_known(tmp_path, expression):
    batch, case = compiled(tmp_path, expression)
    assert batch.check(case) == 8


@pytest.mark.parametrize(
    "expression",
    ["f'{n} left'", "f'Buy{n} now'", "f'{verb}s now'", "f'{verb!r} now'", "f'{verb:>9} x'", "'%d up' % n"],
)
def test_a_first_word_that_is_built_is_never_guessed(tmp_path, expression):
    batch, case = compiled(tmp_path, expression)
    assert batch.compiled(case, 3) is Limit.TEXT


@pytest.mark.parametrize(
    "expression", ["verb", "built if n % 2 else verb", "f'{verb} {n}'", "built if n else None"]
)
def test_a_text_with_a_fixed_first_word_can_be_tested(tmp_path, expression):
    source = CASE.format("''").replace("word('')", f"tested({expression})")
    case = load_text(tmp_path, f"{source}\ndef tested(text):\n    return 1 if text else 0\n").case
    assert Batch([case]).check(case) == 8
