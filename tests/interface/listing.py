"""The public interface as lines of text. `python -m tests.interface.listing` adds new ones to its file."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

from feltwork import Game, games

from .keys import json_keys
from .members import assigned_in

ROOT = Path(__file__).resolve().parents[2]
PINNED = ROOT / "docs" / "interface.txt"
HEADING = """\
# The public interface: see reference.md. A line may be added, but never removed or changed.
# A keyword-only argument has a line of its own.
# `f()` is what f returns, `x[]` an item of x, and `{k}` a view's node of that kind.
"""
MODULES = [
    "feltwork",
    *(f"feltwork.{name}" for name in ("playtest", "balancing", "tournaments", "learning", "client")),
    *(
        f"feltwork.{name}"
        for name in ("printing", "games", "games.go", "games.chess", "games.blokus", "games.pig")
    ),
]

REACHED = {
    "feltwork.CheckReport.faults[]": "conformance.report:Finding",
    "feltwork.Transcript.moves[]": "formats.transcripts:WrittenMove",
    "feltwork.learning.TurnEnv.layout": "learning.outline:Layout",
    "feltwork.playtest.Speed.profile": "playtest.profiling:Profile",
    "feltwork.playtest.Speed.profile.lines[]": "playtest.profiling:Share",
    "feltwork.printing.Printout.problems[]": "formats.faces.drawing:Problem",
    "feltwork.Match.moves[]": "engine.match:Move",
    "feltwork.open_record()": "formats.records:Opened",
    "feltwork.playtest.Report.measures[]": "playtest.report:Mean",
    "feltwork.playtest.Report.seats[]": "playtest.report:Seat",
    "feltwork.playtest.Report.turns": "playtest.report:Lengths",
    "feltwork.balancing.Comparison.differences[]": "balancing.differences:Difference",
    "feltwork.balancing.Comparison.expectations[]": "balancing.goals:Outcome",
    "feltwork.balancing.Comparison.figures[]": "balancing.comparing:Figure",
    "feltwork.balancing.Comparison.figures[].new": "balancing.intervals:Interval",
    "feltwork.balancing.Tuning.trials[]": "balancing.trials:Setting",
    "feltwork.tournaments.Tournament.bots[]": "tournaments.standings:Standing",
    "feltwork.tournaments.Tournament.cross[][]": "tournaments.standings:Meeting",
    "feltwork.tournaments.Tournament.sprt": "tournaments.sequential:Sprt",
}
"""Classes whose members are public although their names are not, by how one comes to hold one."""

HANDED_OUT = """
    CheckFailed CheckReport Comparison DeckImages Finding Forfeit GtpDialect Interrupted Kit Look Match Node
    Position Printout Report Result Results Shape Sight SiteError Situation Speed Step Tournament Tuning World
    SeenBy blokus.Board blokus.Piece pig.Action
"""
"""Only Feltwork makes these, so their constructors are private."""

HOOKS = {
    "appearance": "appearance()",
    "move_key": "move_key()",
    "observation": "Game.observation(player)",
    "perft_options": "Game.perft_options",
    "possible_moves": "Game.possible_moves()",
}
"""What no class of ours defines, but Feltwork looks for by name."""


def public_names():
    return {name: importlib.import_module(name).__all__ for name in MODULES}


def interface():
    return sorted({*_python(), *_looked_up(), *_games(), *_commands(), *_routes(), *json_keys()})


def pinned():
    return [line for line in PINNED.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def _python():
    named = {
        f"{module}.{name}": getattr(importlib.import_module(module), name)
        for module, names in public_names().items()
        for name in names
    }
    classes = {value: path for path, value in named.items() if inspect.isclass(value)}
    for path, value in named.items():
        yield path
        if not inspect.isclass(value):
            yield from _calls(path, value) if callable(value) else ()
        elif classes[value] == path:
            yield from _class(path, value, classes)
    for path, place in REACHED.items():
        yield from _members(path, pkgutil.resolve_name(f"feltwork.{place}"), ())


def _class(path, kind, classes):
    bases = [base for base in kind.__mro__[1:-1] if base in classes or base.__module__ == "builtins"]
    is_built_in = issubclass(kind, Game) and kind is not Game
    if is_built_in and kind.__name__ not in games._BASES:
        lines = _members(path, kind, bases)
        yield from (
            line for line in lines if "(" not in line and line.rpartition(".")[2] not in kind._options
        )
        return
    yield from (f"{path} derives from {base.__name__}" for base in bases if base is not BaseException)
    is_made = not is_built_in and not path.endswith(tuple(f".{name}" for name in HANDED_OUT.split()))
    if is_made and (inspect.isfunction(kind.__init__) or hasattr(kind, "_fields")):
        yield from _calls(path, kind if hasattr(kind, "_fields") else kind.__init__)
    yield from _members(path, kind, bases)


def _members(path, kind, bases):
    inherited = {name for base in bases for name in _names_in(base)}
    for name in _names_in(kind) - inherited:
        value = inspect.getattr_static(kind, name, None)
        if inspect.isfunction(value) or isinstance(value, classmethod | staticmethod):
            yield from _calls(f"{path}.{name}", getattr(kind, name))
        else:
            yield f"{path}.{name}"


def _names_in(kind):
    names = assigned_in(kind)
    for each in kind.__mro__:
        if each.__module__.startswith("feltwork"):
            names |= {*vars(each), *inspect.get_annotations(each)}
    return {name for name in names if not name.startswith("_") or name in _PROTOCOLS}


_PROTOCOLS = [f"__{name}__" for name in ("contains", "getitem", "iter", "len", "setitem", "enter", "exit")]


def _calls(path, function):
    given = inspect.signature(function).parameters.values()
    given = [each for each in given if each.name != "self"]
    parts = [_written(each) for each in given if each.kind != each.KEYWORD_ONLY]
    if nameless := sum(each.kind == each.POSITIONAL_ONLY for each in given):
        parts.insert(nameless, "/")
    yield f"{path}({', '.join(parts)})"
    yield from (f"{path}(*, {_written(each)})" for each in given if each.kind == each.KEYWORD_ONLY)


def _written(parameter):
    name = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
    name += parameter.name
    return name if parameter.default is parameter.empty else f"{name}={_value(parameter.default)}"


def _value(value):
    if inspect.isclass(value):
        return value.__name__
    return repr(value) if value is None or type(value) in (bool, int, float, str, tuple) else "..."


def _looked_up():
    files = [file for file in (ROOT / "src").rglob("*.py") if "games" not in file.relative_to(ROOT).parts]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    for name in re.findall(r'(?:attr\(|has_method[(,]).*"(\w+)"', source):
        yield from [f"hook {HOOKS[name]}"] if name in HOOKS else []
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    yield from (f"variable {name}" for name in re.findall(r'"(FELTWORK_\w+)"', source) if name in page)


def _games():
    from feltwork.engine.loading import builtin_names, find_rules

    for name in builtin_names():
        yield f"game {name}"
        yield from (f"game {name} --set {option}" for option in find_rules(name)._options)


def _commands():
    import typer

    from feltwork.cli import COMMANDS, _application

    def lines(path, command):
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield " ".join([path, *((each.name if each.required else f"[{each.name}]") for each in arguments)])
        for each in command.params:
            if each not in arguments and not each.hidden:
                yield from (f"{path} {flag}" for flag in (*each.opts, *each.secondary_opts))
        for name, inner in getattr(command, "commands", {}).items():
            yield from lines(f"{path} {name}", inner)

    return lines("command feltwork", typer.main.get_command(_application(COMMANDS)))


def _routes():
    from feltwork.server.app import _ROUTES

    yield "route GET /health"
    for module in _ROUTES:
        for route in module.router.routes:
            yield from (f"route {method} {route.path}" for method in getattr(route, "methods", ["SOCKET"]))


if __name__ == "__main__":
    lines = sorted({*pinned(), *interface()})
    PINNED.write_text(HEADING + "\n".join(lines) + "\n", encoding="utf-8")
