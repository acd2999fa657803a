"""A small prototype, and a sandbox whose jobs run in this process."""

import pytest

from feltwork.studio.sandbox import jobs
from feltwork.studio.sandbox.arrangement import Start
from feltwork.studio.sandbox.ground import Source
from feltwork.studio.sandbox.requests import Action
from feltwork.studio.subject import Subject

SHEET = """\
Name,Copies,Kind,Cost,Tags
Ollie,6,Trick,1,easy
Heelflip,4,Trick,3,flip
Wax,5,Gear,2,easy
Rain,5,Event,0,
"""
TABLE = """\
format = "feltwork table"
version = 1
name = "Skate Park"

[things]
deck = { kind = "deck", sheet = "cards.csv", at = [-200, 0] }
discards = { kind = "pile", at = [-110, 0] }
die = { kind = "die", at = [-30, -30] }
fate = { kind = "die", sides = ["hit", "hit", "miss"], at = [0, -30] }
coin = { kind = "coin", at = [-30, 10] }
fuel = { kind = "counter", value = 2, minimum = 0, maximum = 3, at = [-15, 45] }
gold = { kind = "token", count = 3, colour = "yellow", at = [5, 10] }
park = { kind = "board", grid = [3, 3], size = [120, 120], at = [120, 0] }
pawn = { kind = "token", in = "park", point = "a1", colour = "red" }
ann = { kind = "player", colour = "red", at = [-130, 170] }
ann_hand = { kind = "hand", in = "ann" }
bob = { kind = "player", colour = "blue", at = [110, 170] }
bob_hand = { kind = "hand", in = "bob" }
"""


class Sandbox:
    def __init__(self, game):
        self.subject, self.data = Subject.of(str(game)), None

    @property
    def source(self):
        files = sorted(self.subject.folder.glob("[!.]*.*"))
        return Source(
            self.subject.table_file, self.subject.rules, repr([file.read_bytes() for file in files])
        )

    def start(self, kind, path=None, **more):
        self.data, _ = jobs.begin(self.source, Start(kind=kind, **more), path and str(path), "*players")

    def do(self, what, *ids, seed=0, **more):
        """Gives the line for the log, having checked that the file holds all that the action did."""
        action = Action(do=what, ids=list(ids), **more)
        self.data, scene = jobs.perform(self.source, self.data, action, seed, "*players")
        assert self.scene() == scene | {"notes": []}
        return scene["log"][-1]["text"]

    def scene(self, viewer="*players"):
        return jobs.scene(self.source, self.data, viewer)

    def items(self, viewer="*players"):
        return {item["id"]: item for item in self.scene(viewer)["items"]}

    def cards(self, zone, key="id"):
        """From the top."""
        return [card[key] for card in jobs.cards(self.source, self.data, zone, "now")]

    def save(self, path, shuffles=True):
        text, warnings = jobs.save(self.source, self.data, path.name, shuffles)
        path.write_bytes(text)
        return warnings


@pytest.fixture
def park(tmp_path):
    folder = tmp_path / "park"
    folder.mkdir()
    (folder / "cards.csv").write_text(SHEET)
    (folder / "table.toml").write_text(TABLE)
    return folder


@pytest.fixture
def sandbox_of():
    return Sandbox


@pytest.fixture
def box(park):
    return Sandbox(park)
