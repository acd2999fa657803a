"""The keys of the JSON that Feltwork gives, takes and stores, as lines of the interface."""

import contextlib
import io
import json
import re
import tempfile
import typing
from pathlib import Path

from pydantic import BaseModel

import feltwork

from .showcase import Showcase

STORED = Path(__file__).resolve().parents[1] / "stored"
_FERRY = STORED / "ferry"
_FEW = ["--games", "2", "--seed", "1", "--jobs", "1", "--executor", "interpreter"]
_COMMANDS = [
    ["games", "pig"],
    ["new", "mine", "--from", "pig"],
    ["bench", "pig", "--playouts", "1", "--executor", "interpreter"],
    ["perft", "pig", "1", "--executor", "interpreter"],
    ["cards", _FERRY / "crates.csv"],
    ["replay", "game.sgf"],
    ["print", _FERRY / "crates.csv"],
    ["playtest", _FERRY, "--effort", "0", *_FEW],
    ["playtest", "go", "--records", "over.sgf"],
    ["compare", _FERRY, "--new", "goal=3", "--expect", "turns>-9", "--lenient", *_FEW],
    ["tune", _FERRY, "--vary", "goal=3,4", "--target", "turns=3", *_FEW],
    ["tournament", "tic-tac-toe", "--bots", "random,random", "--sprt", "0,20", *_FEW],
]
_NAMED_BY_GAMES = ("options", "endings", "measures", "values", "state", "fields", "extras", "marks", "facts")
"""Objects whose keys are a game's own names."""
_NOT_PINNED = ("answers", "finalists", "best", "original")
"""What the report's page draws may change, and the others are as `trials`."""


def json_keys():
    return {*_of_commands(), *_of_views(), *_of_the_site(), *_of_stored_formats()}


def _paths(data, path, closed=_NOT_PINNED):
    if isinstance(data, list):
        for item in data:
            yield from _paths(item, f"{path}[]", closed)
    elif isinstance(data, dict):
        for key, value in data.items():
            here = f"{path}{'' if path.endswith(' ') else '.'}{key}"
            yield here
            if key in _NAMED_BY_GAMES and isinstance(value, dict):
                yield from _paths_within(value, here, closed)
            elif key not in closed:
                yield from _paths(value, here, closed)


def _paths_within(named, path, closed):
    if path.endswith("measures"):
        for value in named.values():
            yield from _paths(value, f"{path}[]", closed)


def _of_commands():
    from feltwork.cli import main
    from feltwork.conformance.report import CheckReport, Finding, Outcome

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("game.sgf").write_text("(;SZ[3]RE[B+R];B[aa])", encoding="utf-8")
        Path("over.sgf").write_text("(;SZ[3];B[aa];W[];B[])", encoding="utf-8")
        for command in _COMMANDS:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                main([*map(str, command), "--json"])
            yield from _paths(json.loads(printed.getvalue()), f"json {command[0]} ")
    # A real check would compile its game.
    outcome = Outcome("cards", findings=[Finding("lost", "", moves=((0, "pass"),))])
    yield from _paths(CheckReport("pig", 0, {"cards": outcome}, [2]).as_json(), "json check ")


def _of_views():
    ended = feltwork.start("rengo", game="pig")
    ended.play_move(0, "resign")
    for match in (feltwork.start(Showcase, seed=0), ended):
        view = match.view(0)
        yield from _paths(view, "view ", ("rules",))
        yield from _of_nodes([view["state"], view["rules"], view["players"]])
    for match in (feltwork.start("go", size=9), feltwork.start("blokus", edition="duo")):
        look = match.look(0)
        by_place = {key: list(look[key].values()) for key in ("boards", "pieces")}
        yield from _paths(look | by_place, "look ", ("pieces",) if look["trays"] else ())


def _of_nodes(data):
    if isinstance(data, dict) and "kind" in data:
        yield from (f"view {{{data['kind']}}}.{key}" for key in data)
        if data["kind"] == "board":
            yield from _paths(data["shape"], "view {board}.shape", ("parts",))
    if isinstance(data, dict) and isinstance(data.get("fields"), dict):
        data = [*(data | {"fields": None}).values(), *data["fields"].values()]
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _of_nodes(part)


def _of_the_site():
    """What it takes, by its code; what it gives, by its page, which the server's tests hold it to."""
    from feltwork.server.app import _ROUTES
    from feltwork.server.routes.socket import Message

    for route in (route for module in _ROUTES for route in module.router.routes if hasattr(route, "methods")):
        name = f"route {min(route.methods)} {route.path} takes"
        yield from (f"{name} {each.alias}" for each in route.dependant.query_params)
        for body in route.dependant.body_params:
            yield from (
                f"{name} {key}" for model in _models(body.field_info.annotation) for key in model.model_fields
            )
    for message in typing.get_args(Message):
        (kind,) = typing.get_args(message.model_fields["type"].annotation)
        yield from (f"socket takes {kind}.{key}" for key in message.model_fields)
    page = (STORED.parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
    tables = {"table": "## A table", "sight": "## A sight", "message": "| Receive |", "notice": "| Notice |"}
    for name, start in (tables | {"error": "| Error |"}).items():
        rows = page.partition(start)[2].strip().partition("\n\n")[0]
        cells = " ".join(re.findall(r"^\| (`.*?) \|", rows, re.MULTILINE))
        yield from (f"site gives {name} {key}" for key in re.findall(r"`(\w+)`", cells))


def _models(hint):
    if isinstance(hint, type):
        return [hint] if issubclass(hint, BaseModel) else []
    return [model for part in typing.get_args(hint) for model in _models(part)]


def _of_stored_formats():
    from feltwork.engine.scenarios.outline import Outline
    from feltwork.engine.scenarios.stored import FIELDS
    from feltwork.playtest.results.plans import StoredPlan
    from feltwork.server.tables.state import Table
    from feltwork.studio.history import Journal
    from feltwork.studio.playtests.runs import Run
    from feltwork.studio.rules.hands import Hand
    from feltwork.studio.sandbox.arrangement import Arrangement

    yield from (
        f"stored scenario private {name}" for each in FIELDS.values() for name in each.values() if name
    )
    models = {"scenario": Outline, "results plan": StoredPlan, "site table": Table, "studio history": Journal}
    models |= {"studio playtest": Run, "studio cited game": Hand, "studio sandbox": Arrangement}
    for name, model in models.items():
        yield from _stored_keys(model, f"stored {name} ")


def _stored_keys(hint, path):
    """To rename such a field, give it its old name as an alias. A named tuple is stored by place."""
    dot = "" if path.endswith(" ") else "."
    if not isinstance(hint, type):
        for part in typing.get_args(hint):
            yield from _stored_keys(part, path)
    elif issubclass(hint, BaseModel):
        for name, field in hint.model_fields.items():
            yield (here := f"{path}{dot}{field.alias or name}")
            yield from _stored_keys(field.annotation, here)
    elif hasattr(hint, "_fields"):
        for place, (name, part) in enumerate(typing.get_type_hints(hint).items()):
            yield (here := f"{path}{dot}{place}:{name}")
            yield from _stored_keys(part, here)
