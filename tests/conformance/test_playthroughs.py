"""A playthrough is written once, and from then on shows any change to the rules."""

import pytest

import feltwork
from feltwork.conformance import examine, playthroughs
from feltwork.engine.configuration import Configuration
from feltwork.games.pig import Pig
from feltwork.model.table import current

pytestmark = pytest.mark.usefixtures("uncompiled")


def outcome(file, game="kuhn-poker", **options):
    return examine(game, options, games=1, playthrough=file)._checks["playthrough"]


def test_a_missing_file_is_written_and_then_compared(tmp_path):
    file = tmp_path / "kuhn.txt"
    assert "has been written" in outcome(file).summary
    text = file.read_text()
    assert text.startswith("Feltwork playthrough, version 1\nKuhnPoker, rules version 1, seed 0\n")
    assert "[Check or bet: check | bet]" in text
    assert "is seen in Gambler 1's hand (to Gambler 1)" in text
    file.write_bytes(text.replace("\n", "\r\n").encode())
    assert outcome(file).status == "passed"


def test_a_change_shows_the_first_lines_that_differ_and_leaves_the_file(tmp_path):
    file = tmp_path / "kuhn.txt"
    outcome(file)
    edited = file.read_text().replace("deck shuffled", "deck is cut")
    file.write_text(edited)
    (fault,) = outcome(file).findings
    assert f"{file}:5: " in fault.text
    assert "\n-     deck is cut\n" in fault.text
    assert "\n+     deck shuffled\n" in fault.text
    assert "delete the file" in fault.text
    assert file.read_text() == edited


def test_a_long_game_is_summed_up_and_still_shows_a_late_change():
    class Late(Pig):
        def turn(self):
            if current().turns == 200:
                self.log("Late")
            super().turn()

    usual, late = (playthroughs.playthrough(Configuration(rules, {"goal": 400}), 0) for rules in (Pig, Late))
    assert len(usual) < 400
    changed = [line for line in late[2:] if line not in usual]
    assert len(changed) == 1
    assert " to turn " in changed[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [("import this\n", "is not a playthrough"), ("Feltwork playthrough, version 9\n", "in version 9")],
)
def test_another_kind_of_file_is_refused_and_kept(tmp_path, text, words):
    file = tmp_path / "other.txt"
    file.write_text(text)
    with pytest.raises(feltwork.FeltworkError, match=words):
        outcome(file)
    assert file.read_text() == text


def test_a_path_that_cannot_be_used_is_refused(tmp_path):
    with pytest.raises(feltwork.FeltworkError, match="there is no folder"):
        outcome(tmp_path / "missing" / "kuhn.txt")
    with pytest.raises(feltwork.FeltworkError, match="cannot be read"):
        outcome(tmp_path)
