import csv
import json
import random
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import feltwork
from feltwork.engine.looks import look_of
from feltwork.formats.tables import KINDS, TableError, blank, edited, prototype, starting_rules
from feltwork.playtest.plan import Plan
from feltwork.playtest.sources import sources_of


def test_the_rules_are_tidy_and_compile_and_the_table_file_is_one_of_their_sources(skate, command):
    (skate / "rules.py").write_text(text := starting_rules(skate))
    assert "if self.die.roll() >= card.difficulty:\n            player.score += card.points" in text
    for check in (["check", "--select", "B,E,F,I,N,RUF,SIM,UP"], ["format", "--check"]):
        subprocess.run([sys.executable, "-m", "ruff", *check, "--isolated", skate / "rules.py"], check=True)
    assert command("bench", skate, "--playouts", 20, "--jobs", 1, "--executor", "native").status == 0
    assert {path.name for path in sources_of(Plan(skate, {}, ["random"], 1)).data} == {
        "table.toml",
        "tricks.csv",
    }
    assert look_of(feltwork.start(skate).position, 0)["gestures"]


def test_a_board_takes_the_tables_tokens_and_a_hand_is_called_after_its_player(tmp_path, file_of):
    things = """[things]
    map = { kind = "board", grid = [2, 2] }
    ann = { kind = "player" }
    ann_pawn = { kind = "token", in = "ann" }
    ann_hand = { kind = "hand", in = "ann", name = "Hand" }
    ann_pile = { kind = "pile", in = "ann", name = "Trophies" }"""
    (tmp_path / "table.toml").write_text(file_of(things))
    assert "map: Grid[Entity | None]" in starting_rules(tmp_path)
    ann = feltwork.start(prototype(tmp_path)).position._halt.table.players[0]
    assert (str(ann.hand), str(ann.pile)) == ("Ann's hand", "Trophies")


WORDS = st.sampled_from(
    [
        *("turn", "class", "order", "name", "score", "int", "Deck", "deck", "hand", "hand_2", "p_hand", "p"),
        *("rounds", "players", "play_card", "discards", "self", "None", "tags", "points", "Cost", "copy"),
    ]
)
TEXTS = WORDS | st.sampled_from(
    ['"""\nimport os', "", "3 é 名", "{x}\\", "Card", "Back", "1", "2.5", "yes", "ﬁ²"]
)
EXTRAS = {
    "card": {"copies": st.integers(1, 3), "front": TEXTS},
    "die": {"sides": st.integers(1, 3) | st.lists(TEXTS | st.integers(-2, 2), min_size=1, max_size=3)},
    "token": {"count": st.integers(1, 2), "point": st.just("a1")},
    "player": {"team": st.sampled_from([1, "red"])},
    "board": {"pattern": st.sampled_from(["hexagonal:2", "grid:1"]), "size": st.just([9, 9])},
    **{
        kind: {
            "sheet": st.just("class.csv"),
            "seen_by": st.sampled_from(["nobody", "owner", "others", "everyone"]),
        }
        for kind in ("deck", "pile", "tableau", "hand")
    },
}
COMMON = {"name": TEXTS, "properties": st.dictionaries(TEXTS, TEXTS | st.integers(0, 3), max_size=2)}
THINGS = st.sampled_from([*KINDS, "player", "card"]).flatmap(
    lambda kind: st.tuples(
        st.just(kind),
        WORDS,
        st.integers(0, 9),
        st.fixed_dictionaries({}, optional=COMMON | EXTRAS.get(kind, {})),
    )
)


def play_out(game):
    match, chance = feltwork.start(game, seed=1), random.Random(1)
    moves = 0
    while seats := match.next_to_play():
        match.play_move(seats[0], chance.choice(match.legal_moves(seats[0])))
        moves += 1
    json.dumps(match.view(0))
    return moves


@pytest.mark.filterwarnings("ignore:.*misspelling")
@settings(max_examples=24, deadline=None, derandomize=True)
@given(TEXTS, st.lists(THINGS, max_size=9), st.lists(st.tuples(TEXTS, TEXTS), max_size=3))
@example("self", [("deck", "self", 9, {"sheet": "class.csv"})], [("self", "1")])
def test_any_table_gives_a_prototype_and_rules_that_end(tmp_path_factory, name, things, columns):
    folder, text, keys = tmp_path_factory.mktemp("game"), blank(name), []
    columns = {heading: cell for heading, cell in columns if heading[:1].isalpha()}
    with (folder / "class.csv").open("w", newline="", encoding="utf-8") as sheet:
        rows = [["Title", "Qty", *columns], ["One", 3, *columns.values()], ["Two", 2, *[""] * len(columns)]]
        csv.writer(sheet).writerows(rows)
    for kind, key, parent, values in things:
        inside = {"in": keys[parent]} if parent < len(keys) else {}
        try:
            text, made = edited(text, [{"op": "add", "kind": kind, "key": key, "values": values | inside}])
        except TableError:
            continue
        keys += made
    (folder / "table.toml").write_text(text, encoding="utf-8")
    (folder / "rules.py").write_text(source := starting_rules(folder), encoding="utf-8")
    assert "import os" not in source
    assert play_out(prototype(folder))
    play_out(folder)
