"""Priority lists are found, read as people save them, and refused with the place and the cause."""

import shutil
from pathlib import Path

import pytest

from feltwork import FeltworkError
from feltwork.bots.priority_files import MOST_BYTES, read_priority_file, resolve
from feltwork.bots.specs import bot_names, parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules

from . import market

MARKET = Configuration(market.Market)
SAMPLE = "priorities 1\n[Buy]  # spend\nSalt and Café if my Salt and Café < 2 and coins >= 5\npass\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content):
        Path("list.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        (priorities,) = resolve([read_priority_file(Path("list.txt"))], MARKET).values()
        return priorities

    return read


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r").encode("utf-16"),
        SAMPLE.upper(),
        SAMPLE.replace("é", "e\u0301").replace(" ", "\u00a0\t"),
        "\n# Mine\n" + SAMPLE.replace(" >= ", "≥").replace("\n", " \n\n  "),
    ],
)
def test_the_way_that_a_file_is_typed_and_saved_does_not_matter(read, content):
    assert read(content) == read(SAMPLE)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Shyre", "no card or move 'Shyre'. Did you mean 'Shire'?"),
        ("Gold, Shiling if turn > 1", "no card or move 'Shiling'. Did you mean 'Shilling'?"),
        ("Gold if coin > 2", "no zone or field 'coin'. Did you mean 'coins'?"),
        ("Gold if my Surveyer < 2", "no card 'Surveyer'. Did you mean 'Surveyor'?"),
        ("Gold if Gold in hnad < 2", "no zone 'hnad'. Did you mean 'hand'?"),
        ("Gold if rivel.coins > 2", "no player 'rivel'. Did you mean 'rival'?"),
        ("Gold if rival's coin > 2", "no player's zone or field 'coin'. Did you mean 'coins'?"),
        ("Gold if _serial > 2", "no zone or field '_serial'"),
        ("[Buyy]", "no prompt in these rules starts with 'Buyy'. Did you mean 'Buy'?"),
        ("[Buy a card]", "a section is the first word of a prompt"),
        ("[Buy", "a section is the first word of a prompt"),
        ("[]", "a section is the first word of a prompt"),
        ("Gold if", "a condition compares two numbers"),
        ("Gold if coins", "a condition compares two numbers"),
        ("Gold if coins =< 2", "'=<' is no comparison"),
        ("Gold if coins <", "a number is missing"),
        ("Gold if coins < 2 or turn > 3", "For `or`, write the move on two lines"),
        ("Penny if turn > 3", "never reached, since line 2 always takes 'Penny'"),
        ("b2", "no card or move 'b2'"),
        ("Gold\x1b[2J", "'Gold\\x1b[2J'"),
        (",".join(["Gold"] * 20), "more than 1000 different moves"),
        ("x" * 501, "at most 500 characters"),
    ],
)
def test_a_mistake_is_refused_at_its_line(read, line, message):
    with pytest.raises(FeltworkError, match=r"^list\.txt:4: ") as caught:
        read(f"priorities 1\nPenny\n[Buy]\n{line}\n")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "list.txt: it is empty"),
        ("priorities 1\n[Buy]", "list.txt: it is empty"),
        ("Gold", "list.txt:1: a priority list starts with the line `priorities 1`"),
        ("priorities 2\nGold", "of version 2, and this Feltwork reads version 1"),
        (SAMPLE.encode("cp1252"), "list.txt:3: this is not UTF-8"),
        pytest.param("\n" * (MOST_BYTES + 1), "at most 100,000 bytes", id="large"),
    ],
)
def test_a_file_that_is_no_list_is_refused(read, content, message):
    with pytest.raises(FeltworkError, match=message):
        read(content)


def test_memory_is_kept_only_for_a_count_of_cards_that_may_be_unseen(read):
    conditions = ("deck > 1", "Gold in hand > 1", "Gold in discards > 1", "Gold in deck > 1", "my Gold > 1")
    needs = [read(f"priorities 1\nGold if {condition}").counter.remembers for condition in conditions]
    assert needs == [False, False, False, True, True]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game/strategies").mkdir(parents=True)
    shutil.copy(market.__file__, "game/rules.py")
    Path("game/strategies/big_money.txt").write_text("priorities 1\nShire\nGold\nShilling\npass\n")
    return "game"


def test_a_list_beside_the_rules_goes_by_its_name(folder, command):
    assert "big-money" in bot_names(find_rules(folder))
    bots = "big-money,game/strategies/big_money.txt"
    outcome = command("playtest", folder, "--bots", bots, "--games", 2, "--executor", "interpreter", "--json")
    assert (outcome.status, outcome.json["unfinished"]) == (0, 0)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("big-mony", "Did you mean 'big-money'. This game's bots are: random, greedy, mcts, .*big-money"),
        ("big-money:3", "takes no number"),
        ("big-money.txt", "no priority list 'big-money.txt'. Did you mean 'big-money'"),
        ("game/strategies", "cannot be read"),
        ("greedy:0", "the worlds to imagine a move"),
    ],
)
def test_a_wrong_name_is_refused(folder, name, message):
    with pytest.raises(FeltworkError, match=message):
        parse_bot(name, find_rules(folder))
