"""Keeping runs, and comparing two."""

from feltwork.studio.folder import Folder
from feltwork.studio.playtests import runs
from feltwork.studio.playtests.comparing import compared
from feltwork.studio.playtests.runs import Archive, Figure, Run


def figure(value, reach=0.02, label="Ann"):
    return Figure(label=label, value=value, low=value - reach, high=value + reach)


def run(**fields):
    return Run.new().model_copy(update={"status": "done", "bots": ["random"] * 2} | fields)


def test_only_intervals_that_lie_apart_are_marked_and_only_once_the_run_has_ended():
    old = run(seats=[figure(0.5), figure(0.5)], turns=figure(10, 1), draws=figure(0.1))
    new = run(seats=[figure(0.55), figure(0.47)], turns=figure(7, 1), draws=Figure(label="", value=0.9))
    found = compared(old, new)
    assert (found["seats"], found["turns"], found["draws"]) == ([1, 0], -1, 0)
    assert compared(old, new.model_copy(update={"status": "running"}))["seats"] == [0, 0]
    assert compared(old, run(seats=[figure(0.3)] * 3))["seats"] is None


def test_among_many_cards_a_narrow_gap_is_not_marked():
    def marks(count, value):
        old = [figure(0, label=str(number)) for number in range(count)]
        return compared(run(effects=old), run(effects=[figure(value, label="0"), *old[1:]]))["effects"][0]

    assert (marks(2, 0.041), marks(200, 0.041), marks(200, 0.1)) == (1, 0, 1)


def test_what_has_changed_is_named():
    old = run(options={"goal": 10, "dice": 2}, files={"rules.py": "a", "cards.csv": "a"})
    new = run(options={"goal": 12, "dice": 2}, files={"rules.py": "a", "cards.csv": "b"}, bots=["greedy"] * 2)
    assert compared(old, new)["changes"] == ["Bots: random → greedy", "goal: 10 → 12", "cards.csv changed"]
    assert compared(old, old)["changes"] == []


def test_the_last_few_runs_are_there_after_reopening_and_damaged_ones_are_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "MOST_RUNS", 4)
    archive = Archive(Folder(tmp_path))
    made = [run(id=f"{number:048x}", games=number, status="running") for number in range(6)]
    for each in made:
        archive.write(each.id, runs.PAGE, b"")
        archive.keep(each)
    archive.write(made[2].id, runs.RUN, b"{")
    archive.write(
        made[3].id, runs.RUN, made[3].model_dump_json().replace('"version":1', '"version":0').encode()
    )
    kept = Archive(Folder(tmp_path)).runs.values()
    assert [(each.games, each.status) for each in kept] == [(4, "stopped"), (5, "stopped")]
    assert len(list((tmp_path / runs.FOLDER).iterdir())) == 8
