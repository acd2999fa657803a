"""What a variant's file says of the game that it extends, all read from that game's class."""

from __future__ import annotations

import dataclasses
import inspect
import itertools
import json
import os
import re
import sys
import textwrap
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

import feltwork.games
from feltwork.engine.importing import PREFIX
from feltwork.engine.loading import installed_name
from feltwork.engine.pages import rules_page
from feltwork.model.game import Game

_COLUMNS = 88
"""A formatter's usual width."""
_WIDTH = _COLUMNS - len("    # ")
_ALWAYS = ("setup", "begin", "turn")
_OWN_NAMES = ("Path", "find_rules", "option")


class Base(NamedTuple):
    name: str
    """What the variant's file calls the class."""
    title: str
    imports: str
    pragma: str
    """What a type checker needs to be told on the line of the subclass."""
    options: list[str]
    methods: list[str]
    page: str


def describe(rules: type[Game], folder: Path) -> Base:
    """A game, as a base for the variant that is to lie in a folder."""
    name = rules.__name__ if rules.__name__ not in _OWN_NAMES else "Base"
    imports, pragma = _imports(rules, name, folder)
    page = re.sub(r"\A# .*\n+", "", rules_page(rules)) or f"See the rules of {rules.__name__}."
    page = re.sub(r"^(?=#{2,5} )", "#", page, flags=re.MULTILINE)
    return Base(name, rules.__name__, imports, pragma, _options(rules), _methods(rules), page)


def _imports(rules: type[Game], name: str, folder: Path) -> tuple[str, str]:
    module = rules.__module__
    if module.startswith(PREFIX):
        file = Path(sys.modules[module].__file__ or "")
        try:
            # Relative, so that the two can move together.
            place = Path(os.path.relpath(file, folder.resolve())).as_posix()
        except ValueError:
            place = file.as_posix()
        base = f"BASE = {_quoted(f'{place}:{rules.__name__}')}"
        lines = [
            "from pathlib import Path\n\nfrom feltwork import find_rules, option\n",
            base + "  # noqa: E501  # fmt: skip" * (len(base) > _COLUMNS),
            f"{name} = find_rules(Path(__file__).parent / BASE)",
        ]
        return "\n".join(lines), "  # type: ignore[misc, valid-type]"
    # The variant's own rules.py would hide a module of that name.
    if module.partition(".")[0] == "rules" or name != rules.__name__:
        found = f"{name} = find_rules({_quoted(installed_name(rules) or '')})"
        return f"from feltwork import find_rules, option\n\n{found}", "  # type: ignore[misc, valid-type]"
    if getattr(feltwork.games, name, None) is rules:
        module = feltwork.games.__name__
    return "\n".join(sorted(["from feltwork import option", f"from {module} import {name}"])), ""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False) if text.isprintable() else repr(text)


def _options(rules: type[Game]) -> list[str]:
    lines = []
    for name, declared in rules._options.items():
        default = declared.default
        shown = _quoted(default) if type(default) is str else repr(default)
        shown = str(default) if shown.startswith("<") else shown
        lines += _wrapped(f"{name} = {shown}", "") + _wrapped(declared.help, "    ")
    return lines


def _methods(rules: type[Game]) -> list[str]:
    """The game's own methods in the order written, each with the first paragraph of its docstring."""
    own = [base for base in reversed(rules.__mro__) if base not in Game.__mro__]
    names = [*_ALWAYS, *(name for base in own for name in vars(base) if not name.startswith("_"))]
    lines: list[str] = []
    plain: list[str] = []
    types: set[type] = set()
    for name in dict.fromkeys(names):
        method = inspect.getattr_static(rules, name)
        if not inspect.isfunction(method) or hasattr(method, "is_strategy") or hasattr(method, "is_measure"):
            continue
        signature = _signature(method)
        heading = _wrapped(name + signature, "", "        ")
        named = (method.__globals__.get(word) for word in re.findall(r"\w+", signature))
        types |= {each for each in named if isinstance(each, type)}
        texts = (
            getattr(vars(base).get(name), "__doc__", None) for base in rules.__mro__ if name in vars(base)
        )
        if text := next(filter(None, texts), ""):
            lines += heading + _wrapped(inspect.cleandoc(text).partition("\n\n")[0], "    ")
        else:
            plain += heading
    homes = sorted((_home_of(each), each.__name__) for each in types)
    imports = [
        line
        for module, group in itertools.groupby(homes, key=lambda pair: pair[0])
        if not module.startswith((PREFIX, "typing", "collections"))
        for line in _wrapped(f"from {module} import {', '.join(name for _, name in group)}", "    ")
    ]
    records = [line for kind in sorted(types, key=lambda kind: kind.__name__) for line in _fields(kind)]
    sections = {"For their types:": imports, "The fields of those types:": records}
    sections["These are a built-in game's own, and may change in a later release:"] = _wrapped(
        ", ".join(name for name in dict.fromkeys(names) if _may_change(rules, name)), "    ", lines=20
    )
    for title, section in sections.items():
        plain += ["", title, *section] if section else []
    return [*lines, *plain]


def _may_change(rules: type[Game], name: str) -> bool:
    first = next(base for base in reversed(rules.__mro__) if name in vars(base))
    bases = [base for base in rules.__mro__ if base.__name__ in feltwork.games._BASES]
    is_built_in = first.__module__.startswith(f"{feltwork.games.__name__}.")
    return is_built_in and callable(vars(first)[name]) and not any(hasattr(base, name) for base in bases)


def _fields(kind: type) -> list[str]:
    """Of a named tuple or a dataclass, such as a game's own kind of move."""
    names = getattr(kind, "_fields", ()) if issubclass(kind, tuple) else ()
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
    public = ", ".join(name for name in names if not name.startswith("_"))
    return _wrapped(f"{kind.__name__}: {public}", "    ", "        ") if public else []


def _home_of(kind: type) -> str:
    """The outermost package that offers a class."""
    modules = itertools.accumulate(kind.__module__.split("."), lambda above, part: f"{above}.{part}")
    offering = (name for name in modules if getattr(sys.modules.get(name), kind.__name__, None) is kind)
    return next(offering, kind.__module__)


def _signature(method: FunctionType) -> str:
    """As its author wrote it, with no modules before the names of types."""
    text = re.sub(r"(: |-> )'([^']*)'", r"\1\2", str(inspect.signature(method)))
    return re.sub(r"\b(?:[^\W\d]\w*\.)+(?=\w)", "", text)


def _wrapped(text: str, indent: str, later: str = "    ", lines: int = 4) -> list[str]:
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return textwrap.wrap(line, _WIDTH, initial_indent=indent, subsequent_indent=later, max_lines=lines)
