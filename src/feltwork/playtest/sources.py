"""Finding the files that a plan's games follow from: modules, sheets, other data and priority lists."""

from __future__ import annotations

import ast
import functools
import inspect
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from feltwork.bots.specs import bot_names, parse_bot
from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.faults import guarded
from feltwork.engine.importing import files_loaded, import_file
from feltwork.engine.loading import installed_name
from feltwork.engine.wrapping import own_rules
from feltwork.errors import FeltworkError
from feltwork.model.game import Game
from feltwork.playtest.packing import digest
from feltwork.playtest.plan import Plan

PACKAGE = Path(__file__).parents[1]
_SYSTEM = (sys.prefix, sys.base_prefix, "/dev", "/etc", "/proc", "/sys", "/usr/lib", "/usr/share")
_BUILTINS = "feltwork.games."

_opened: ContextVar[list[Path] | None] = ContextVar("opened", default=None)


@dataclass(frozen=True)
class Sources:
    """Files are by their absolute paths."""

    main: Path | None
    """The rules' own file. None for a game with a name, and for rules that no other process can load."""
    modules: dict[Path, bytes]
    data: dict[Path, bytes]
    """What the rules read as they are imported and set up."""
    marks: dict[str, str]
    """Digests of the rules that are in no file of the author's: built-in games, and a script's classes."""


_surveyed: WeakKeyDictionary[Configuration, Sources] = WeakKeyDictionary()


def sources_of(plan: Plan) -> Sources:
    """The files as they were when first asked for. The rules are run again, to see what they open."""
    if plan.configuration not in _surveyed:
        _surveyed[plan.configuration] = _survey(plan)
    return _surveyed[plan.configuration]


def stored_options(plan: Plan) -> dict[str, Any]:
    """The options that were given, as plain data."""
    return {name: stored_option(value) for name, value in plan.options.items()}


def lists_of(plan: Plan) -> dict[Path, bytes]:
    """The plan's priority lists, and those that the game has by name."""
    rules = plan.configuration.rules
    with files_opened() as opened:
        for name in [*plan.bot_names, *bot_names(rules)]:
            # A strategy may need a number, and a list that is not in use may be broken.
            with suppress(FeltworkError):
                parse_bot(name, rules)
    return _contents([path for path in opened if _is_data(path, path.parent)])


@contextmanager
def files_opened() -> Iterator[list[Path]]:
    """Lists the files that this thread opens for reading."""
    _listen()
    opened: list[Path] = []
    token = _opened.set(opened)
    try:
        yield opened
    finally:
        _opened.reset(token)


@functools.cache
def _listen() -> None:
    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (opened := _opened.get()) is not None:
            path, _, flags = arguments
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                opened.append(Path(os.path.abspath(os.fsdecode(path))))

    sys.addaudithook(hear)


def _is_data(path: Path, home: Path | None) -> bool:
    """Whether an opened file is the author's, rather than code or a library's. `home` holds the rules."""
    if path.suffix in (".py", ".pyc") or path.is_relative_to(PACKAGE) or not os.path.isfile(path):
        return False
    if home is not None and path.is_relative_to(home):
        return "site-packages" not in path.relative_to(home).parts
    return "site-packages" not in path.parts and not any(map(path.is_relative_to, _SYSTEM))


def _survey(plan: Plan) -> Sources:
    played = plan.configuration.rules
    rules = own_rules(played)
    main = _file_of(rules)
    copy: type[Game] | None = None
    packages: dict[Path, str] = {}
    with files_opened() as opened:
        if main is not None:
            with suppress(FeltworkError), guarded(None, patience=60):
                module = import_file(main, afresh=True)
                copy, packages = getattr(module, rules.__name__, None), files_loaded(module)
        # The copy has enums of its own, which it knows by their names.
        is_whole = copy is not None and rules is played
        twin = plan.but(game=copy, options=stored_options(plan)) if is_whole else plan.but(game=played)
        if copy and plan.scenario and plan.scenario.function:
            twin = twin.but(scenario=None)
        # A sheet that is varied is not opened, but must be there.
        opened += [Path(os.path.abspath(reading.path)) for reading in twin.configuration.readings]
    main = main if copy else None
    marks = builtin_marks(played)
    if main is None and not rules.__module__.startswith(_BUILTINS) and not installed_name(rules):
        marks[rules.__name__] = digest(_text_reached(rules))
    if plan.scenario and plan.scenario.function:
        marks[plan.scenario.name] = digest(_text_reached(plan.scenario.function))
    data = _contents([path for path in opened if _is_data(path, main and main.parent)])
    modules = {path: text for loaded in packages.items() for path, text in _modules(*loaded).items()}
    return Sources(main, modules if main else {}, data, marks)


def _file_of(rules: type[Game]) -> Path | None:
    """A script is left alone: importing it would run it again."""
    module = sys.modules.get(rules.__module__)
    spec, file = getattr(module, "__spec__", None), getattr(module, "__file__", None)
    is_script = spec is None or rules.__module__ == "__main__" or getattr(spec, "_initializing", False)
    is_named = rules.__qualname__ == rules.__name__
    if (
        is_script
        or not is_named
        or not file
        or rules.__module__.startswith(_BUILTINS)
        or installed_name(rules)
    ):
        return None
    return Path(file).resolve()


def _contents(paths: list[Path]) -> dict[Path, bytes]:
    try:
        return {path: path.read_bytes() for path in sorted(set(paths))}
    except OSError as error:
        raise FeltworkError(f"{error.filename} cannot be read: {error.strerror}.") from None


def _modules(main: Path, package: str) -> dict[Path, bytes]:
    """The rules and the modules beside them that they import, if only in a function or for annotations."""
    loaded = [module for name, module in list(sys.modules.items()) if name.partition(".")[0] == package]
    waiting = [Path(file) for module in loaded if (file := getattr(module, "__file__", None))]
    return modules_from(waiting, main.parent)


def modules_from(files: list[Path], home: Path | None = None) -> dict[Path, bytes]:
    """These files, and those that they import from `home`, which by default is each one's own folder."""
    waiting = [(file, home or file.parent) for file in files]
    found: dict[Path, bytes] = {}
    while waiting:
        file, folder = waiting.pop()
        if file not in found:
            found |= _contents([file])
            waiting += [(other, folder) for other in _imported_by(file, found[file], folder)]
    return dict(sorted(found.items()))


def _imported_by(file: Path, source: bytes, home: Path) -> Iterator[Path]:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, above = (node.level, node.module or "") if isinstance(node, ast.ImportFrom) else (0, "")
            for alias in node.names:
                path = Path(os.path.normpath(file.joinpath(*[".."] * level))) if level else home
                parts = f"{above}.{alias.name}".strip(".").split(".")
                for part in parts if level or parts[0] not in ("feltwork", *sys.stdlib_module_names) else ():
                    path /= part
                    yield from filter(os.path.isfile, [path / "__init__.py", path.with_suffix(".py")])


def builtin_marks(rules: type[Game]) -> dict[str, str]:
    """A digest of each built-in or installed game that the rules are or derive from, with its data."""
    names = {base.__module__.split(".")[2] for base in rules.__mro__ if base.__module__.startswith(_BUILTINS)}
    marks = {f"the built-in game {name.replace('_', '-')}": _builtin_mark(name) for name in sorted(names)}
    for base in rules.__mro__:
        if issubclass(base, Game) and base is not Game and (name := installed_name(base)):
            file = Path(inspect.getfile(base))
            is_in_package = (file.parent / "__init__.py").is_file() or "." in base.__module__
            marks[f"the installed game {name}"] = _mark(file.parent if is_in_package else file)
    return marks


@functools.cache
def _builtin_mark(name: str) -> str:
    folder = PACKAGE / "games" / name
    return _mark(folder if folder.is_dir() else folder.with_suffix(".py"))


def _mark(path: Path) -> str:
    files = [file for file in sorted(path.rglob("*")) if file.suffix in (".py", ".csv", ".txt")]
    texts = [file.read_text(encoding="utf-8", errors="backslashreplace") for file in files or [path]]
    return digest(texts)


def _text_reached(start: Any) -> list[str]:
    """The text of a class or function, and of all that it names in its module. The rest may change."""
    known = vars(sys.modules[start.__module__]) if start.__module__ in sys.modules else {}
    texts, waiting, seen = [], [start], set[str]()
    while waiting:
        value = waiting.pop()
        if inspect.isclass(value) or inspect.isfunction(value):
            if not value.__module__.startswith("feltwork."):
                texts.append(_text_of(value))
                names = set(re.findall(r"\w+", texts[-1])) - seen
                seen |= names
                waiting += [known[name] for name in sorted(names & set(known)) if known[name] is not start]
        elif isinstance(value, int | float | str | tuple | list | dict):
            texts.append(re.sub(r" at 0x\w+", "", repr(value)) if _is_constant(value, known) else "")
    return [text for text in texts if text]


def _is_constant(value: object, known: dict[str, Any]) -> bool:
    """A script's variable may share its name with any word in the rules, so only capitals count."""
    return any(name.isupper() and each is value for name, each in known.items())


def _text_of(value: Any) -> str:
    try:
        return inspect.getsource(value)
    except (OSError, TypeError):
        # A notebook keeps the text of functions, but not of classes.
        parts = vars(value).values() if inspect.isclass(value) else ()
        return "\n".join([value.__qualname__, *map(_text_of, filter(inspect.isfunction, parts))])
