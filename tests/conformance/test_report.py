"""A check's report in words."""

from feltwork.conformance.report import Finding, Outcome
from feltwork.engine.faults import RuleFault


def test_one_of_anything_is_singular():
    counts = dict.fromkeys(["guesses at a hidden board", "pairs of guesses", "searches", "lines"], 1)
    summary = "1 guess at a hidden board, 1 pair of guesses, 1 search, 1 line"
    assert Outcome("secrets", counts).summary == summary


def test_a_crash_shows_its_line_above_those_that_called_it():
    caller = "  called from rules.py:9, in turn"
    finding = Finding._of_error(RuleFault("No luck", __file__, 1, 0, f"    the line\n{caller}"), 0)
    cause, line, *rest = str(finding).splitlines()
    assert (cause, rest) == ("No luck", [caller, "With seed 0"])
    assert "test_report.py:1: " in line
    assert finding.as_json()["text"] == f"No luck\n{caller}"
