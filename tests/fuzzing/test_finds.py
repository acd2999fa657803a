"""What fuzzing has found, each with the answer that it should get."""

import json
import re
from pathlib import Path

import pytest

import feltwork
from feltwork import FeltworkError
from feltwork.formats.records import read_record
from feltwork.playtest import playtest, read_results


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (
            "tic-tac-toe",
            "state.order.place = 9",
            "s.toml, at state.order.place: it should be one of 0, 1, not 9",
        ),
        ("tic-tac-toe", "state.order.direction = 0", "at state.order.direction: it should be one of 1, -1"),
        ("go", "options.size = 53", "s.toml, at options: A grid has 1 to 52 points a side"),
        ("pig", f"turn = {'9' * 5000}", "s.toml is not valid TOML: it has a number with thousands of digits"),
    ],
    ids=["place", "direction", "set-up", "digits"],
)
def test_a_scenario_is_blamed_for_its_own_mistake(game, text, message):
    Path("s.toml").write_text(f'version = 1\ngame = "{game}"\n{text}\n')
    with pytest.raises(FeltworkError, match=re.escape(message)):
        feltwork.start(game, scenario="s.toml")


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [(r"unseen-faces = \[\s*\[\d+", "unseen-faces = [[5"), (r"card-lots = \[[^\]]*\]", "card-lots = [1]")],
)
def test_a_saved_memory_must_fit_the_cards(pattern, damage):
    feltwork.start("tricks", seed=1).save_scenario("s.toml")
    Path("s.toml").write_text(re.sub(pattern, damage, Path("s.toml").read_text(), count=1))
    with pytest.raises(FeltworkError, match=r"s\.toml, at saved: memory 0 .* does not fit the cards"):
        feltwork.start("tricks", scenario="s.toml")


def test_a_record_that_is_not_text_is_refused_at_its_line():
    Path("game.json").write_bytes(b'{\n"format": "\x99"}')
    with pytest.raises(FeltworkError, match=r"game\.json is not valid JSON: line 2 is not UTF-8"):
        read_record("game.json")


@pytest.mark.parametrize("options", [{"x" * 10**6: 1}, {"ko": "si" * 10**6}], ids=["name", "value"])
def test_an_enormous_option_is_not_quoted_in_full(options):
    with pytest.raises(FeltworkError, match="option") as caught:
        feltwork.start("go", **options)
    assert len(str(caught.value)) < 500


def test_a_plan_with_a_field_of_the_wrong_type_is_damage():
    playtest("kuhn-poker", 2, jobs=1, executor="interpreter", effort=0, seed=1, out="out")
    sound = Path("out/run.json").read_text()
    for field, value in [("bots", 3), ("bots", [None]), ("sheets", "a"), ("scenario", "a")]:
        run = json.loads(sound)
        run["plan"][field] = value
        Path("out/run.json").write_text(json.dumps(run))
        with pytest.raises(FeltworkError, match=r"run\.json is damaged, at 'plan'"):
            read_results("out").match(0)


def test_rules_that_python_cannot_compile_are_named():
    Path("long.py").write_text("x = 1" + " + y" * 30_000)
    with pytest.raises(FeltworkError, match=r"long\.py:1: .* too long, or nested too deeply"):
        feltwork.find_rules("long.py")
