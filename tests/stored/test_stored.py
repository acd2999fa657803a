"""A file of every stored format still opens, whole. The site's database is in server/test_stored_site.py.

`ferry/` is a designer's folder as version 0.1.0 left it. Never write it anew: if a test here fails, users'
files would fail too. Go on reading the old form, and add a file for the new one.
"""

import inspect
import json
import shutil
from pathlib import Path

import pytest

import feltwork
from feltwork import FeltworkError
from feltwork.conformance.playthroughs import playthrough, read_playthrough
from feltwork.engine.scenarios.document import Scenario
from feltwork.engine.variations import Override, Substitute, Variation
from feltwork.playtest import playtest, read_results
from feltwork.playtest.arguments import plan_of
from feltwork.playtest.plan import Plan
from feltwork.playtest.results import identity, journals
from feltwork.playtest.results.plans import plan_as_data, plan_from
from feltwork.playtest.watching import watch
from feltwork.printing.saving import save_folder
from feltwork.studio.folder import Folder
from feltwork.studio.history import History, Journal
from feltwork.studio.playtests import runs
from feltwork.studio.rules.hands import Hand
from feltwork.studio.sandbox import jobs
from feltwork.studio.sandbox.arrangement import Arrangement
from feltwork.studio.sandbox.ground import Source
from feltwork.studio.subject import Subject
from feltwork.tournaments import tournament

RULES, LISTS = "rules.py", "heavy.txt,light.txt"
PLAINLY = {"jobs": 1, "executor": "interpreter"}
RUN = "18f633206538b22534fc497254ee32a5cf116acae7f06c73"
RECORDED = [(0, "Slate"), (1, "Slate"), (0, "Barley"), (1, "Apples"), (0, "Barley")]
BY_THE_LISTS = [(0, "Coal"), (1, "Slate"), (0, "Barley"), (1, "Apples"), (0, "Barley"), (1, "Coal")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("ferry"), tmp_path / "ferry"))
    # A later release reads a folder of results, but does not add games to it, since its bots may differ.
    monkeypatch.setattr(identity, "version", lambda _: "0.1.0")


def names(zone):
    return [card.name for card in zone]


def sandbox_cards(zone):
    subject = Subject.of(".")
    source = Source(subject.table_file, subject.rules, str(Path.cwd()))
    return [card["id"] for card in jobs.cards(source, Path(".studio/sandbox.json").read_bytes(), zone, "now")]


def test_a_table_file_and_its_sheet():
    def contents(game):
        crates = [*game.deck, *(crate for skipper in game.order for crate in skipper.hand)]
        skippers = [(skipper.name, skipper.colour) for skipper in game.order]
        return sorted((each.name, each.weight) for each in crates), skippers, len(game.quay), game.tide.sides

    crates, skippers, landed, sides = feltwork.start(RULES).position.inspect(contents)
    assert crates == [("Apples", 1)] * 3 + [("Barley", 2)] * 3 + [("Coal", 4)] * 2 + [("Slate", 5)] * 2
    assert (skippers, landed, list(sides)) == ([("Ann", "red"), ("Bob", "blue")], 0, [1, 2, 3, 4, 5, 6])


def test_a_record():
    match = feltwork.read_record("record-1.json", RULES)
    assert (match.seed, match.options, match.moves) == (2**100 + 7, {"goal": 9}, RECORDED)
    assert (match.result.winners, match.result.scores) == ([0], [9, 1])


def test_a_record_with_a_scenario():
    match = feltwork.read_record("record-2.json", RULES)
    assert (match.options, match.moves) == ({"goal": 12}, [(1, "Coal"), (0, "resign")])
    assert match.history[1].legal_moves(0) == ["Apples", "Slate"]
    assert (match.result.winners, match.result.scores, match.result.reason) == ([1], [0, 7], "resignation")


def test_a_written_scenario():
    match = feltwork.start(RULES, scenario="described.toml")
    assert (match.options, match.next_to_play(), match.position.scores) == ({"goal": 12}, [1], [0, 7])
    first, second = match.position.inspect(lambda game: [names(skipper.hand) for skipper in game.order])
    assert (first[0], len(first), second) == ("Slate", 2, ["Coal", "Apples"])


def test_a_scenario_saved_in_mid_turn():
    match = feltwork.start(RULES, scenario="saved.toml")
    assert match.position == feltwork.read_record("record-1.json", RULES).history[3]
    assert (match.options, match.position.scores, match.legal_moves(1)) == ({"goal": 9}, [7, 0], ["Apples"])
    assert match.position.inspect(lambda game: names(game.quay)) == ["Slate", "Slate", "Barley"]


def test_priority_lists():
    plan = plan_of(RULES, LISTS, None, None, 5, 0.0)
    assert watch(plan, "interpreter").match.moves == BY_THE_LISTS


def test_a_playthrough():
    stored = read_playthrough("playthrough.txt")
    assert stored[-1] == "winners [0], scores [5, 3]: the ferry sails"
    assert stored == playthrough(feltwork.start(RULES)._configuration, 0)


def test_a_folder_of_results_is_read_by_any_release(monkeypatch):
    monkeypatch.setattr(identity, "version", lambda _: "99.0")
    # Its totals are in the form of the release that wrote them.
    monkeypatch.delattr(journals, "unpack")
    results = read_results("results")
    columns = results.table.to_pydict()
    assert columns.pop("seed")[:2] == ["5", "173961102589776"]
    assert columns == {
        "number": [0, 1, 2, 3, 4, 5],
        "winners": [[1], [0], [0], [0], [0], [0]],
        "outcome": ["win"] * 6,
        "reason": ["the ferry sails"] * 6,
        "score_0": [6, 7, 7, 8, 8, 8],
        "score_1": [10, 5, 5, 5, 6, 3],
        **{name: [6, 8, 8, 7, 5, 7] for name in ("turns", "moves", "landed")},
    }
    assert (len(results), [seat["wins"] for seat in results.report["seats"]]) == (6, [5, 1])
    assert json.loads(results.table.schema.metadata[b"feltwork"])["plan"]["bots"] == LISTS.split(",")


def test_a_folder_of_results_replays():
    assert read_results("results").match(0).moves == BY_THE_LISTS


def test_a_stored_plan_holds_every_field_that_a_playtest_can_be_given():
    data = json.loads(Path("plan.json").read_text())
    scenario = Scenario("start.toml", {"turn": 1}, path="here/start.toml")
    sheet, cell = Substitute("a.csv", "b.csv", b"\xff"), Override("c.xlsx", "Coal", "weight", "3", "Crates")
    plan = Plan(
        RULES, {"goal": 9}, ["random"], 2**100, scenario, 0.25, variation=Variation((sheet,), (cell,))
    )
    assert (plan_from(data), plan_as_data(plan)) == (plan, data)
    unset = {
        name
        for each in (plan, scenario, plan.variation, sheet, cell)
        for name in inspect.get_annotations(type(each))
        if not getattr(each, name)
    }
    # The first three are decided anew for each series. Give any other field a name in results/plans.py.
    assert unset == {"examination", "keeps_rows", "traced", "function"}


@pytest.mark.parametrize("folder_name", ["results", "tournament"])
def test_a_later_release_adds_nothing_to_a_folder(folder_name, monkeypatch):
    def contents():
        return {file: file.read_bytes() for file in Path(folder_name).rglob("*.*")}

    monkeypatch.setattr(identity, "version", lambda _: "99.0")
    before, run = contents(), playtest if folder_name == "results" else tournament
    with pytest.raises(FeltworkError, match=r"Feltwork's version: 0\.1\.0 there, 99\.0 here\nChoose"):
        run(RULES, games=16, bots=LISTS, out=folder_name, **PLAINLY)
    assert contents() == before


def test_a_tournaments_folder():
    stored = json.loads(Path("tournament/results.json").read_text())
    now = tournament(RULES, LISTS, 8, seed=5, **PLAINLY).as_json()
    assert [(bot["score"], bot["mean_score"]) for bot in stored["bots"]] == [(0.5, 5.75), (0.5, 6.625)]
    of_that_run = ("seconds", "compile_seconds", "executor", "command")
    assert [key for key in stored if now[key] != stored[key] and key not in of_that_run] == []
    assert feltwork.read_record("tournament/records/000000.json", RULES).moves == BY_THE_LISTS


def test_the_printing_ledger():
    save_folder(Path("printed"), {"deck.json": b"new"})
    assert {file.name: file.read_bytes() for file in Path("printed").glob("[!.]*")} == {"deck.json": b"new"}


def test_the_sandbox():
    assert [sandbox_cards(hand) for hand in ("ann_hand", "bob_hand")] == [
        ["deck/Slate #2"],
        ["deck/Slate #1"],
    ]
    deck = "Barley #2, Apples #2, Barley #1, Apples #1, Coal #2, Apples #3, Coal #1, Barley #3"
    assert sandbox_cards("deck") == [f"deck/{card}" for card in deck.split(", ")]


@pytest.mark.parametrize(
    ("file", "model"),
    [("sandbox.json", Arrangement), ("history.json", Journal), (f"playtests/{RUN}.run.json", runs.Run)],
    ids=["sandbox", "history", "playtest"],
)
def test_no_key_of_the_studios_files_is_passed_over(file, model):
    text = Path(".studio", file).read_text(encoding="utf-8")
    kept = model.model_validate_json(text).model_dump_json(exclude_unset=True, by_alias=True)
    assert json.loads(kept) == json.loads(text)


def test_the_studios_history():
    history, sandbox = History(Folder(Path.cwd())), Path(".studio/sandbox.json")
    history.redo(history.next_redo.id)
    assert json.loads(sandbox.read_text())["log"][-1]["rolled"] == ["tide"]
    undone = []
    while step := history.next_undo:
        undone.append((step.label, len(sandbox_cards("deck"))))
        history.undo(step.id)
    assert undone == [("Sandbox: roll", 8), ("Sandbox: deal", 8), ("Sandbox: shuffle", 10)]
    assert not sandbox.exists()


def test_the_studios_playtests():
    archive = runs.Archive(Folder(Path.cwd()))
    (run,) = archive.runs.values()
    assert (run.id, run.status, run.games, run.options, run.turns.value) == (RUN, "done", 4, {"goal": 8}, 7)
    assert [(seat.label, seat.value) for seat in run.seats] == [("Ann", 0), ("Bob", 0.75)]
    assert [each.subject for each in run.findings] == ["turns", "endings", "decisions", "landed"]
    cited = Hand.model_validate(json.loads(archive.read(RUN, runs.GAMES))[run.findings[0].cited])
    match = feltwork.start(RULES, seed=int(cited.seed), **cited.options)
    for seat, move in cited.moves:
        match.play_move(seat, move)
    assert (len(match.moves), match.result.reason) == (6, "the ferry sails")


@pytest.mark.parametrize(
    ("file", "marker", "use"),
    [
        ("table.toml", "version = ", lambda: feltwork.start(RULES)),
        ("record-1.json", '"version": ', lambda: feltwork.read_record("record-1.json", RULES)),
        ("described.toml", "version = ", lambda: feltwork.start(RULES, scenario="described.toml")),
        ("saved.toml", "version = ", lambda: feltwork.start(RULES, scenario="saved.toml")),
        ("heavy.txt", "priorities ", lambda: playtest(RULES, 1, bots="heavy.txt", **PLAINLY)),
        ("playthrough.txt", "version ", lambda: feltwork.check(RULES, playthrough="playthrough.txt")),
        ("results/run.json", '"version": ', lambda: read_results("results")),
        ("tournament/tournament.json", '"version": ', lambda: tournament(RULES, LISTS, out="tournament")),
        ("printed/.feltwork-print.json", '"version": ', lambda: save_folder(Path("printed"), {}, force=True)),
        (".studio/sandbox.json", '"version":', lambda: sandbox_cards("deck")),
        (".studio/history.json", '"version":', lambda: History(Folder(Path.cwd()))),
        (f".studio/playtests/{RUN}.run.json", '"version":', lambda: runs.Archive(Folder(Path.cwd()))),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_a_newer_version_is_refused_and_left_alone(file, marker, use):
    path = Path(file)
    newer = path.read_bytes().replace(f"{marker}1".encode(), f"{marker}97".encode(), 1)
    path.write_bytes(newer)
    with pytest.raises(FeltworkError, match=rf"{path.name}.*\b97\b.*this Feltwork"):
        use()
    assert path.read_bytes() == newer
