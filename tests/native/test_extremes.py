"""Code that is huge, or that multiplies as it is compiled, gives Python's answer or is refused at a line."""

import pytest

from feltwork.native.front import effort
from feltwork.native.problems import Limit, Unsupported
from feltwork.native.tailoring import Untailorable, things

from .harness import Batch, load_text


def function(*lines, name="rule", parameter="n"):
    return f"def {name}({parameter}):\n" + "".join(f"    {line}\n" for line in lines)


def doubling(first, each):
    """Thirty functions, each of which uses the one before it twice."""
    later = [function(each.format(f"f{level}"), name=f"f{level + 1}") for level in range(30)]
    return function(first, name="f0") + "".join(later)


def nested(display):
    return f"TABLE = {display}\nfor _ in range(14):\n    TABLE = type(TABLE)([TABLE] * 4)\n"


REFUSED = {
    "generators": (
        doubling("yield n", "yield from {0}(n); yield from {0}(n)") + function("sum(f30(n))"),
        "large",
    ),
    "closures": (function(*doubling("return n", "return {0}(n) + {0}(n)").splitlines(), "f30(n)"), "large"),
    "loops over tuples": (
        function(*(f"{' ' * d}for _ in (n, 2, 3, 4):" for d in range(15)), " " * 15 + "n += 1"),
        "large",
    ),
    "branches": (function(*(f"if n == {k}: v{k} = n" for k in range(900))), "large"),
    "types": (
        doubling("return 1", "return {0}((n, 1)) + {0}((n, 0.5))") + function("f30(n)"),
        "combinations",
    ),
    "a chain of calls": (
        "".join(function(f"f{k + 1}(n)", name=f"f{k}") for k in range(160)) + function("f0(n)"),
        "nest too deeply",
    ),
    "a type that grows": (
        function("return n and grow([n])", name="grow") + function("grow(n)"),
        "ever different",
    ),
    "pairs of pairs": (function(*["n = ([n], 'a', n)"] * 40), "parts"),
    "a tuple that shares its parts": (nested((1, 2)) + function("len(TABLE)"), "parts"),
    "a list that holds itself": ("TABLE = []\nTABLE += [TABLE] * 4\n" + function("len(TABLE)"), "deeply"),
    "a string that doubles": (function("text = 'ab'", *["text += text"] * 40, "len(text)"), "text built"),
    "a wide int in a tuple": ("TABLE = (2**70, 1)\n" + function("return TABLE[n % 2] > 0"), "64 bits"),
    "a wide int in a range": ("TABLE = range(2**70)\n" + function("return n in TABLE"), "64 bits"),
    "a wide int in an enum": (
        "import enum\nWide = enum.IntEnum('Wide', {'A': 2**70, 'B': 1})\n"
        + function("return (Wide.A if n else Wide.B) > 0"),
        "64 bits",
    ),
}


@pytest.fixture
def rule_in(tmp_path):
    return lambda text: load_text(tmp_path, text).rule


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused_at_a_line(rule_in, monkeypatch, name):
    monkeypatch.setattr(effort, "MOST_STEPS_A_FUNCTION", 2000)
    text, reason = REFUSED[name]
    with pytest.raises(Unsupported, match=reason) as caught:
        Batch([rule_in(text)])
    assert caught.value.site is not None


def test_there_are_no_more_classes_of_exception_than_a_status_can_tell_apart(rule_in):
    errors = "".join(f"Error{k} = type('Error', (Exception,), {{}})\n" for k in range(1030))
    with pytest.raises(Unsupported, match="classes of exception"):
        Batch([rule_in(errors + function(*(f"if n == {k}: raise Error{k}" for k in range(1030))))])


def test_work_is_counted_over_all_passes(rule_in, monkeypatch):
    monkeypatch.setattr(effort, "MOST_STEPS_REDONE", 2000)
    with pytest.raises(Unsupported, match="too long"):
        Batch([rule_in(function(*(f"v{k} = []; v{k} += [n]; v{k}.append(0.5)" for k in range(60))))])


def test_a_program_is_refused_as_soon_as_it_is_seen_to_be_too_large(rule_in, monkeypatch):
    monkeypatch.setattr(effort, "MOST_STEPS", 500)
    helpers = "".join(function(*["n += n // 3"] * 20, name=f"f{k}") for k in range(20))
    with pytest.raises(Unsupported, match="rules are too large") as caught:
        Batch([rule_in(helpers + function(*(f"f{k}(n)" for k in range(20))))])
    assert caught.value.site.line < helpers.count("\n")


def test_long_literals_compile(rule_in):
    pairs = [(k, "ab"[k % 2]) if k % 3 else None for k in range(150)]
    lines = ["row = (n, 1)", *["row += row"] * 10, f"mixed = {[1, 0.5] * 60}", "mixed[n] += 1"]
    rule = rule_in(function(*lines, f"return row[n], {tuple(range(600))}[n], {pairs}[n], mixed"))
    assert Batch([rule]).check(rule)


def test_recursion_with_large_frames_stops_before_the_stack_is_full(rule_in):
    kept, used = [f"v{k} = n * {k}" for k in range(500)], [f"total ^= v{k}" for k in range(500)]
    rule = rule_in(function("if not n: return 0", *kept, "total = rule(n - 1)", *used, "return total"))
    batch = Batch([rule])
    assert batch.check(rule, [3, 20])
    assert batch.compiled(rule, 490) is Limit.DEPTH


def test_tailoring_does_not_assume_that_a_number_fits(rule_in):
    rule = rule_in(function("return (n + 2**62) * 4 <= 2**63 - 1"))
    assert Batch([rule]).tailored().compiled(rule, 0) is Limit.OVERFLOW


def test_tailoring_sees_a_constant_that_the_interpreter_has_changed(tmp_path):
    module = load_text(tmp_path, "ROWS = [[1], [2], [3]]\n" + function("return [row[0] for row in ROWS]"))
    batch = Batch([module.rule])
    module.ROWS.pop()
    assert batch.tailored().check(module.rule)


CHAIN = """
class Link:
    def __init__(self, rest): self.rest = rest
FIRST = None
for _ in range(100): FIRST = Link(FIRST)
""" + function("link = FIRST", "while link: link, n = link.rest, n + 1", "return n")


@pytest.mark.parametrize(("limit", "value"), [("_MOST_THINGS", 50), ("_MOST_VISITS", 2000)])
def test_tailoring_gives_up_on_what_would_take_too_long(rule_in, monkeypatch, limit, value):
    monkeypatch.setattr(things, limit, value)
    with pytest.raises(Untailorable):
        Batch([rule_in(CHAIN)]).tailored()
