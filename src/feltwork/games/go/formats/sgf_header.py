"""What the first node of an SGF game says: the board, komi, the rules, and who played."""

from __future__ import annotations

import importlib
import importlib.util
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from feltwork import RecordError
from feltwork.games._sgf import Node
from feltwork.games.go.rules import Go

LARGEST_SIDE = 52
OUR_GAME, OUR_OPTIONS = "FWGAME", "FWOPTIONS"
"""Private properties, for a variant's name and for the options that SGF has no place for."""
SAID_IN_SGF = ("size", "shape", "komi", "edits", "agree_dead")
"""The options that the private property leaves out, so that a file stays true when it is edited."""

RULE_SETS: dict[str, dict[str, Any]] = {
    "Japanese": {"scoring": "territory", "ko": "simple", "suicide": False},
    "AGA": {"scoring": "area", "ko": "situational", "suicide": False},
    "Chinese": {"scoring": "area", "ko": "positional", "suicide": False},
    "NZ": {"scoring": "area", "ko": "situational", "suicide": True},
    "Tromp-Taylor": {"scoring": "area", "ko": "positional", "suicide": True},
}
_SPELLINGS = {
    "Japanese": r"japan|korea|^jp|^kr|日本|韩|韓|한국",
    "AGA": r"\b[ab]ga\b|french|british",
    "Chinese": r"chin|^cn|中国|中國",
    "NZ": r"\bnz\b|zealand|\bgoe\b|\bing|应氏|應氏",
    "Tromp-Taylor": r"tromp",
}
_FACTS = {"RE": "result", "DT": "date", "EV": "event", "RU": "rules", "KM": "komi", "HA": "handicap"}
_NUMBER = re.compile(r"(-?[0-9]{0,15}[.,]?[0-9]{1,20})(?![0-9])\s*(目半|目)?")


def board_size(root: Node) -> tuple[int, int]:
    """Columns and rows."""
    if root.text("GM").casefold() not in ("", "1", "go"):
        raise RecordError(f"it is not of Go, which is GM[1], but of GM[{root.text('GM')[:40]!r}].")
    text = root.text("SZ") or "19"
    found = re.fullmatch(r"([0-9]{1,4})(?: ?[:x] ?([0-9]{1,4}))?", text)
    sides = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= min(sides) <= max(sides) <= LARGEST_SIDE:
        raise RecordError(f"its size (SZ) is {text[:40]!r}, but a side has 1 to {LARGEST_SIDE} points.")
    return sides


def komi(root: Node) -> float:
    """In points. If the file gives none, or none that is a number, it is 0."""
    text = unicodedata.normalize("NFKC", root.text("KM"))[:100]
    # The Nihon Ki-in writes it in words, under another name.
    found = _NUMBER.search(text or ("目" in root.text("KO")) * root.text("KO")[:100])
    if not found:
        return 0.0
    value = float(found[1].replace(",", ".")) + 0.5 * (found[2] == "目半")
    if OUR_OPTIONS in root:
        return value
    # Fox counts in hundredths, and Chinese records count stones, of two points each.
    if found[1].isdigit() and 200 <= value < 1000 and value % 25 == 0:
        value /= 100
    return 2 * value if value in (2.75, 3.25, 3.75) else value


def rule_set(root: Node) -> dict[str, Any]:
    """The options that RU stands for. There are none if it is absent or unknown."""
    text = root.text("RU").casefold()
    return next((RULE_SETS[name] for name, spelling in _SPELLINGS.items() if re.search(spelling, text)), {})


def assumptions(root: Node) -> Iterator[str]:
    """What has been made of values that cannot be taken at their word."""
    written, points = root.text("KM"), komi(root)
    found = _NUMBER.search(unicodedata.normalize("NFKC", written)[:100])
    if written and not (found and (found[2] or float(found[1].replace(",", ".")) == points)):
        yield f"its komi (KM) is {written[:40]!r}, which is taken for {points:g} points."
    if root.text("HA") and not re.fullmatch("[0-9]{1,4}", root.text("HA")):
        yield f"its handicap (HA) is {root.text('HA')[:40]!r}, which is no number and is passed over."
    if root.text("RU") and not rule_set(root):
        yield f"its rules (RU) are {root.text('RU')[:40]!r}, which are unknown, so Go's defaults apply."


def our_options(root: Node) -> dict[str, Any]:
    try:
        options = json.loads(root[OUR_OPTIONS][0]) if OUR_OPTIONS in root else {}
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        raise RecordError(f"{OUR_OPTIONS} should hold the game's options as a JSON object.")
    return {name: value for name, value in options.items() if name not in SAID_IN_SGF}


def variant(root: Node) -> str | None:
    """The name of the variant, if it is of one. A built-in game that is not Go is refused."""
    name = root.text(OUR_GAME)
    module = "feltwork.games." + name.partition(":")[0].casefold().replace("-", "_")
    if module.removeprefix("feltwork.games.").isidentifier() and importlib.util.find_spec(module):
        members = vars(importlib.import_module(module)).values()
        if not any(isinstance(member, type) and issubclass(member, Go) for member in members):
            raise RecordError(f"{OUR_GAME} names {name[:40]!r}, which is not a kind of Go.")
    return name or None


def facts(root: Node) -> dict[str, Any]:
    players = [root.text("PB"), root.text("PW")]
    said = {fact: root.text(name) for name, fact in _FACTS.items() if root.text(name)}
    return {"players": players, **said} if any(players) else said
