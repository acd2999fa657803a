"""Finding a game's rules by name or by path, and naming them again."""

from __future__ import annotations

import importlib
import os
import pkgutil
import re
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from feltwork.engine.faults import guarded, is_authors, shorten
from feltwork.engine.importing import PREFIX, import_file
from feltwork.engine.installed import Announcement, announcements, as_name
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.game import Game

GameName = str | os.PathLike[str] | type[Game]

_BUILTINS = "feltwork.games"
_IMPORT_PATIENCE = 60


class LoadingError(FeltworkError):
    """There is no such game, or its file cannot be imported."""


def builtin_names() -> list[str]:
    """The names of the built-in games. None of them is imported."""
    modules = pkgutil.iter_modules(importlib.import_module(_BUILTINS).__path__)
    return sorted(module.name.replace("_", "-") for module in modules if not module.name.startswith("_"))


def builtin_module(name: str) -> ModuleType:
    """The module of the game with this name, which must be one of `builtin_names`."""
    return importlib.import_module(f"{_BUILTINS}.{name.replace('-', '_')}")


def find_builtin(name: str) -> type[Game] | None:
    """The built-in game with this name, if there is one. It never looks at the file system's other files."""
    name, _, class_name = name.partition(":")
    name = as_name(name)
    return _game_in(builtin_module(name), class_name, name) if name in builtin_names() else None


def installed_names() -> list[str]:
    """The names of the games that other packages bring, whether or not they work. None is imported."""
    return sorted({each.name for each in announcements()} - set(builtin_names()))


def is_named(text: str) -> bool:
    """Whether this is the name of a built-in or an installed game."""
    return text in builtin_names() or text in installed_names()


def find_named(name: str) -> type[Game] | None:
    """The built-in or installed game with this name, if there is one. It never takes the name for a path."""
    if builtin := find_builtin(name):
        return builtin
    name, _, class_name = name.partition(":")
    claims = [each for each in announcements() if each.name == as_name(name)]
    if len({each.target for each in claims}) > 1:
        packages = " and ".join(each.package for each in claims)
        raise LoadingError(f"The packages {packages} each bring a game {name!r}. Keep only one of them.")
    return _announced(claims[0], class_name) if claims else None


def _announced(claim: Announcement, class_name: str) -> type[Game]:
    try:
        if not re.fullmatch(r"\w[\w-]*", claim.name):
            raise LoadingError("A game's name has only letters, digits and hyphens.")
        with guarded(None, patience=_IMPORT_PATIENCE):
            module = importlib.import_module(claim.module)
        return _game_in(module, class_name or claim.target.partition(":")[2], claim.module)
    except FeltworkError as error:
        raise LoadingError(
            f"The game {claim.name!r}, from the package {claim.package}, cannot be loaded. {error}"
        ) from error


def installed_name(rules: type[Game]) -> str | None:
    """The name under which a package brings these rules, if one does."""
    if rules.__module__.startswith((f"{_BUILTINS}.", PREFIX, "__main__")):
        return None
    package = rules.__module__.partition(".")[0]
    names = [
        each.name
        for each in announcements()
        if (each.module in sys.modules or each.module.partition(".")[0] == package)
        and each.name not in builtin_names()
    ]
    for name in [*names, *(f"{name}:{rules.__name__}" for name in names)]:
        with suppress(LoadingError):
            # A variant's module also holds its base, which is not the package's to name.
            is_own = ":" not in name or rules.__module__ in (each.module for each in announcements())
            if is_own and find_named(name) is rules:
                return name
    return None


def find_rules(game: GameName) -> type[Game]:
    """The rules, given a built-in or installed game's name, a Game class, or the path of a file or folder.

    A module with several games gives its last most-derived one, unless `:Class` follows the name.
    """
    if isinstance(game, type) and issubclass(game, Game):
        return game
    if not isinstance(game, str | os.PathLike):
        raise LoadingError(f"A game is a name, a path or a subclass of Game, not {game!r}.")
    if isinstance(game, str) and (builtin := find_builtin(game)):
        return builtin
    text, class_name = os.fspath(game), ""
    before, colon, after = text.rpartition(":")
    if colon and after.isidentifier() and not os.path.exists(text):
        text, class_name = before, after
    try:
        file = _rules_file(os.path.expanduser(text))
    except LoadingError:
        # The folder comes first, so that an author who has installed a game still plays their edits.
        if isinstance(game, str) and (installed := find_named(game)):
            return installed
        raise
    return _game_in(_imported(file), class_name, str(file))


def name_of(rules: type[Game]) -> str:
    """The name by which `find_rules` finds these rules again: the game's own, or else `path:Class`."""
    rules = rules._parts[0] if rules._parts else rules
    if rules.__module__.startswith(f"{_BUILTINS}."):
        name = rules.__module__.split(".")[2].replace("_", "-")
        return name if find_builtin(name) is rules else f"{name}:{rules.__name__}"
    if installed := installed_name(rules):
        return installed
    file = getattr(sys.modules.get(rules.__module__), "__file__", None)
    return f"{shorten(file)}:{rules.__name__}" if file else rules.__name__


def _rules_file(text: str) -> Path:
    path = Path(text)
    if text and os.path.isdir(path):
        return _file_in(path)
    if os.path.isfile(path):
        if path.suffix not in (".py", ""):
            raise LoadingError(f"{text} is not a rules file: those are Python, and end in .py.")
        return path
    beside = [str(path.parent / entry.name) for entry in _entries(path.parent) if _may_be_rules(entry)]
    if path.suffix or os.sep in text:
        raise LoadingError(f"There is no file or folder {text!r}.{suggestion(text, beside)}")
    names = [*builtin_names(), *installed_names()]
    raise LoadingError(
        f"There is no game {text!r}.{suggestion(text, [*names, *beside])} "
        f"Give the path of a rules file, or one of: {', '.join(names)}."
    )


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


def _may_be_rules(path: Path) -> bool:
    return not path.name.startswith((".", "_")) and (path.suffix == ".py" or os.path.isdir(path))


def _file_in(folder: Path) -> Path:
    own = folder.resolve().name.replace("-", "_")
    for name in ("rules.py", "game.py", f"{own}.py", "__init__.py"):
        if os.path.isfile(folder / name) and (folder / name).stat().st_size:
            return folder / name
    files = [
        file
        for file in _entries(folder)
        if file.suffix == ".py" and not file.name.startswith(("test_", "conftest", "_", "."))
    ]
    if len(files) == 1:
        return files[0]
    advice = f" Name one of its files, such as {files[0]}." if files else ""
    raise LoadingError(f"The folder {folder} has no rules.py.{advice}")


def _imported(file: Path) -> ModuleType:
    with guarded(None, patience=_IMPORT_PATIENCE):
        try:
            return import_file(file)
        except SyntaxError as error:
            place = f"{shorten(error.filename or str(file))}:{error.lineno or 1}"
            line = f"\n    {error.text.strip()}" if error.text else ""
            raise LoadingError(f"{place}: {type(error).__name__}: {error.msg}{line}") from error
        except (ImportError, NameError, SystemExit) as error:
            raise LoadingError(_explained(error, file)) from error
        except OSError as error:
            if error.filename != str(file.resolve()):
                raise
            raise LoadingError(f"{file} cannot be read: {error.strerror}.") from error


def _explained(error: ImportError | NameError | SystemExit, file: Path) -> str:
    """An error in a name, at the author's line, with the nearest name that would have worked."""
    frames = [
        pair for pair in traceback.walk_tb(error.__traceback__) if is_authors(pair[0].f_code.co_filename)
    ]
    frame, line = frames[-1]
    problem, hint = str(error).partition(" (/")[0], ""
    if isinstance(error, SystemExit):
        problem = "the file ends the program as it is imported"
    elif isinstance(error, NameError):
        hint = suggestion(error.name or "", [*frame.f_locals, *frame.f_globals, *frame.f_builtins])
    elif isinstance(error, ModuleNotFoundError):
        siblings = [entry.stem for entry in _entries(file.parent) if _may_be_rules(entry)]
        hint = suggestion((error.name or "").rpartition(".")[2], ["feltwork", *siblings])
    elif error.name in sys.modules and problem.count("'") >= 2:
        hint = suggestion(problem.split("'")[1], dir(sys.modules[error.name]))
    if PREFIX in problem:
        problem = problem.replace(f"{frame.f_globals['__name__'].partition('.')[0]}.", "")
    return f"{shorten(frame.f_code.co_filename)}:{line}: {type(error).__name__}: {problem}.{hint}"


def _game_in(module: ModuleType, class_name: str, source: str) -> type[Game]:
    games = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Game) and value is not Game
    }
    if not games:
        raise LoadingError(f"{source} defines no game. Write a class such as `class MyGame(feltwork.Game):`.")
    if class_name:
        if class_name not in games:
            raise LoadingError(
                f"{source} has no game {class_name!r}.{suggestion(class_name, games)} "
                f"It has: {', '.join(games)}."
            )
        return games[class_name]
    own = [game for game in games.values() if game.__module__ == module.__name__]
    # A package may offer bases for variants beside the game that it is named for.
    title = module.__name__.rpartition(".")[2].replace("_", "").casefold()
    own = own or [game for name, game in games.items() if name.casefold() == title] or list(games.values())
    return [game for game in own if not any(game in other.__mro__[1:] for other in own)][-1]
