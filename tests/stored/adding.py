"""`python -m tests.stored.adding` saves a position of each game that has none, and its record."""

import json
import random
from pathlib import Path

import feltwork
from feltwork.engine.loading import builtin_names
from tests.conftest import small_options

FOLDER = Path(__file__).with_name("positions")
RECORDS = FOLDER / "records.jsonl"
"""A line for each position: its name, and the record of its match."""
BAZAAR = FOLDER / "bazaar.py"


def stored_records():
    return dict(map(json.loads, RECORDS.read_text(encoding="utf-8").splitlines()))


def played(match, moves):
    chance = random.Random(0)
    for _ in range(moves):
        if seats := match.next_to_play():
            match.play_move(seats[0], chance.choice(match.legal_moves(seats[0])))
    return match


def matches():
    for name in builtin_names():
        yield name, played(feltwork.start(name, seed=3, **small_options(name)), 11)
    match = played(feltwork.start(BAZAAR, seed=3), 1)
    match.play_move(2, "resign")
    yield "bazaar", played(match, 1)
    yield "bazaar-stalled", played(feltwork.start(BAZAAR, seed=3), 4)
    yield "bazaar-tied", played(feltwork.start(BAZAAR, seed=3, ending="tie"), 1)


if __name__ == "__main__":
    known = stored_records() if RECORDS.exists() else {}
    for name, match in matches():
        if name not in known:
            match.save_scenario(FOLDER / f"{name}.toml")
            record = feltwork.to_record(match) | ({"game": BAZAAR.name} if "bazaar" in name else {})
            with RECORDS.open("a", encoding="utf-8") as file:
                print(json.dumps([name, record]), file=file)
