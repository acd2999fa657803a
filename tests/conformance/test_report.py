"""A check's report in words."""

from feltwork.conformance.report import Outcome


def test_one_of_anything_is_singular():
    counts = dict.fromkeys(["guesses at a hidden board", "pairs of guesses", "searches", "lines"], 1)
    summary = "1 guess at a hidden board, 1 pair of guesses, 1 search, 1 line"
    assert Outcome("secrets", counts).summary == summary
