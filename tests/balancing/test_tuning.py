"""Tuning a game whose right answers are known."""

import shlex
from pathlib import Path

import pytest

from feltwork.balancing import tune
from feltwork.bots import native_rig
from feltwork.errors import FeltworkError

SLOWLY = {"executor": "interpreter", "jobs": 1, "seed": 1}


def test_a_sweep_finds_the_fair_odds_and_confirms_them_on_fresh_seeds(wager):
    tuning = tune(wager, "odds=2..8", "seat-gap=0", seed=1, out=".")
    assert (tuning.method, tuning.best.values, tuning.met) == ("sweep", {"odds": "5"}, True)
    assert tuning.best.targets[0].found.value != tuning.trials[0].targets[0].found.value
    gap = tuning.original.targets[0]
    assert gap.status == "missed"
    assert gap.found.low < 0.4 < gap.found.high
    assert (tuning.sheets, list(Path().iterdir())) == ([], [])


def test_a_search_finds_both_numbers_with_one_program_whatever_the_jobs(wager, monkeypatch, capfd):
    compiled, compile_driver = [], native_rig.compile_driver
    monkeypatch.setattr(
        native_rig,
        "compile_driver",
        lambda *given, **named: compiled.append(given) or compile_driver(*given, **named),
    )
    vary, targets = {"odds": range(11), "pebble.weight": "1..12"}, ["seat-gap=0", "turns=19"]
    one, two = (tune(wager, vary, targets, trials=30, games=300, seed=1, jobs=n, out=None) for n in (1, 2))
    assert (one.method, one.best.values) == ("search", {"odds": "5", "Pebble.Weight": "8"})
    assert one == two
    assert len({tuple(trial.values.values()) for trial in one.trials}) == 30
    assert len(compiled) == 2
    assert capfd.readouterr() == ("", "")


def test_settings_that_are_invalid_crash_or_stall_never_win(wager):
    tuning = tune(wager, ["Pebble.weight=2,30,heavy", "brittle=0,5"], "turns=40", games=5, out=None, **SLOWLY)
    problems = {tuple(trial.values.values()): trial.problem for trial in tuning.trials}
    assert problems["30", "0"].startswith("stalls")
    assert problems["2", "5"].startswith("crashes")
    assert problems["heavy", "0"].startswith("is invalid")
    assert (tuning.best.values, tuning.met) == ({"Pebble.Weight": "2", "brittle": "0"}, False)


def test_the_original_is_kept_if_nothing_does_better(wager):
    tuning = tune(wager, "Pebble.copies=0..4", "turns=3..9", games=5, out=".", **SLOWLY)
    assert tuning.best is tuning.original
    assert tuning.sheets == []


def test_with_no_sound_setting_the_command_fails(wager, command):
    done = command(
        *("tune", wager, "--vary", "odds=1,2", "--target", "turns=5", "--set", "brittle=10"),
        *("--games", 2, "--executor", "interpreter"),
    )
    assert done.status == 1
    assert "it broke" in done.out


def test_the_winning_sheet_is_a_new_file_that_the_printed_commands_play(wager, folder, command):
    original = (folder / "stones.csv").read_bytes()
    Path("stones-tuned.csv").write_text("mine")
    varied = ("--vary", "=1+1.weight=1..9:2", "--vary", "odds=5,7")
    done = command(
        "tune", wager, *varied, "--target", "turns=9", "--target", "seat-gap=0", "--seed", 1, "--json"
    )
    assert done.json["sheets"] == ["stones-tuned-2.csv"]
    assert Path("stones-tuned-2.csv").read_bytes() == original.replace(b"=1+1;3", b"'=1+1;7")
    assert (Path("stones-tuned.csv").read_text(), (folder / "stones.csv").read_bytes()) == ("mine", original)

    def run(key):
        return command(*shlex.split(done.json[key])[1:], "--games", 10, "--json").json

    assert [each["subject"] for each in run("compare_command")["differences"]] == ["odds", "=1+1.Weight"]
    assert run("playtest_command")["mean_turns"] == 9


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("ods=1..3", "Did you mean 'odds'"),
        ("Peble.weight=1..3", "Did you mean 'Pebble'"),
        ("Pebble.wieght=1..3", "Did you mean 'Weight'"),
        ("Pebble.name=a,b", "names the cards"),
        ("odds=3..1", "is empty"),
        ("odds=1..3:0", "is empty"),
        ("odds=a..b", "no range"),
        ("odds", "does not say what"),
        (["odds=1", "odds=2"], "twice"),
        ("odds=1..999999999999", "more than 100,000"),
    ],
)
def test_what_cannot_be_varied_is_refused(wager, vary, message):
    with pytest.raises(FeltworkError, match=message):
        tune(wager, vary, "turns=5")


def test_a_sheet_that_is_read_on_import_cannot_vary(copy_of_wager):
    rules = Path(copy_of_wager('stones = read_cards("stones.csv", Stone)', "stones = STONES"))
    rules.write_text(rules.read_text() + 'STONES = read_cards("stones.csv", Stone)\n')
    with pytest.raises(FeltworkError, match="call read_cards in `setup`"):
        tune(rules, "Pebble.weight=1..3", "turns=5")
