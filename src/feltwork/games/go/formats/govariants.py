"""Reading the games of the govariants site: a variant's key, its config, and the moves."""

from __future__ import annotations

import json
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from feltwork import RecordError, Shape, Transcript
from feltwork.games._spelling import suggestion
from feltwork.games.go.formats.govariants_boards import our_numbers, read_board

MOST_MOVES = 10_000

GAMES = {
    "baduk": "go",
    "capture": "capture-go",
    "chess": "chess",
    "cube": "go",
    "drift": "drift-go",
    "fractional": "fractional-go",
    "freeze": "freeze-go",
    "keima": "keima-go",
    "lighthouse": "lighthouse-go",
    "one color": "one-color-go",
    "parallel": "parallel-go",
    "phantom": "phantom-go",
    "pyramid": "pyramid-go",
    "quantum": "quantum-go",
    "rengo": "rengo",
    "rizoma": "rizoma",
    "sfractional": "sequential-fractional-go",
    "super tic-tac-go": "super-tic-tac-go",
    "tetris": "tetris-go",
    "thue-morse": "thue-morse-go",
}
_OPTIONS = {
    "drift": {"xShift": "right", "yShift": "down"},
    "parallel": {"num_players": "players", "collision_handling": "collision"},
    "pyramid": {"weights": "weights"},
    "rizoma": {"global_komi": "komi"},
    "sfractional": {"secondary_colors": "secondary"},
}
"""The fields of a config that are our options under another name."""

_Side = Annotated[int, Field(ge=1, le=52)]
_Colour = Annotated[str, Field(pattern=r"^[^+]+$", max_length=100)]


class _Model(BaseModel):
    # The site stores more, such as clocks, which has no bearing on the moves.
    model_config = ConfigDict(extra="ignore", allow_inf_nan=False)


class _Player(_Model):
    primary: _Colour = Field(alias="primaryColor")
    secondary: _Colour | Literal[""] | None = Field(None, alias="secondaryColor")


class _Grid(_Model):
    width: _Side
    height: _Side
    komi: float = 0


class _Config(_Model):
    """A field that is missing leaves its option at the game's default."""

    komi: float | None = None
    board: dict[str, Any] | None = None
    width: _Side | None = None
    height: _Side | None = None
    right: int | None = Field(None, alias="xShift")
    down: int | None = Field(None, alias="yShift")
    num_players: int | None = None
    collision_handling: Literal["merge", "pass", "ko"] | None = None
    weights: tuple[float, ...] | None = None
    secondary_colors: tuple[_Colour, ...] | None = None
    players: list[_Player] | None = None
    boards: Annotated[list[_Grid], Field(min_length=2, max_length=5)] | None = None
    global_komi: float | None = None


class _Rengo(_Model):
    variant: str = Field("baduk", alias="subVariant")
    config: dict[str, Any] = Field({}, alias="subVariantConfig")
    teams: tuple[int, ...] | None = Field(None, alias="teamSizes")


class _Record(_Model):
    variant: str
    config: dict[str, Any] = {}
    moves: Annotated[list[Any], Field(max_length=MOST_MOVES)] = []
    result: Any = None


M = TypeVar("M", bound=_Model)


def read_govariants(data: bytes) -> Transcript:
    content = json.loads(data)
    if not isinstance(content, dict) or "variant" not in content:
        raise RecordError(
            'it is not one of our records, which say "format": "feltwork record", '
            'nor a govariants game, which has a "variant".'
        )
    record = _validated(_Record, content, "")
    game = _game(record.variant, "variant")
    options = _rengo(record.config) if game == "rengo" else _options(record.variant, record.config, "config.")
    facts = {"result": record.result} if isinstance(record.result, str) and record.result else {}
    transcript = Transcript(game, options, facts)
    is_numbered = "shape" in options and record.moves and not options["shape"].startswith("grid")
    numbers = our_numbers(Shape.parse(options["shape"])) if is_numbered else ()
    points = {str(theirs): str(ours) for theirs, ours in enumerate(numbers)}
    for number, move in enumerate(record.moves, start=1):
        seat, text = next(iter(move.items())) if isinstance(move, dict) and len(move) == 1 else ("", None)
        if not (seat.isdecimal() and len(seat) < 5 and type(text) in (str, int)):
            raise RecordError(f'move {number}: write it as one seat and its move, such as {{"0": "cc"}}.')
        transcript.add(points.get(str(text), str(text)), int(seat), f"move {number} ({str(text)[:80]!r})")
    return transcript


def _validated(model: type[M], data: dict[str, Any], path: str) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
    place = path + ".".join(str(step) for step in problem["loc"] if "[" not in str(step))
    message = problem["msg"].replace("Input should", "it should").replace("Field required", "it is missing")
    raise RecordError(f"{place}: {message.partition(', unable')[0].partition(' or instance')[0]}.")


def _game(key: str, place: str) -> str:
    if key not in GAMES:
        raise RecordError(
            f"{place}: there is no variant {key[:40]!r}.{suggestion(key[:40], GAMES)} "
            f"The variants are: {', '.join(GAMES)}."
        )
    return GAMES[key]


def _rengo(data: dict[str, Any]) -> dict[str, Any]:
    config = _validated(_Rengo, data, "config.")
    game = _game(config.variant, "config.subVariant")
    if game == "rengo":
        raise RecordError("config.subVariant: rengo cannot be played inside rengo.")
    teams = {} if config.teams is None else {"teams": config.teams}
    return {"game": game, **teams, **_options(config.variant, config.config, "config.subVariantConfig.")}


def _options(key: str, data: dict[str, Any], path: str) -> dict[str, Any]:
    if key == "chess":
        return {}
    config = _validated(_Config, data, path)
    given = config.model_dump(by_alias=True, exclude_none=True)
    names = {"komi": "komi", **_OPTIONS.get(key, {})}
    options = {option: given[field] for field, option in names.items() if field in given}
    # The site lets a game run for as long as its players like.
    options["move_limit"] = 0
    if key == "fractional" and config.players is not None:
        pairs = ((player.primary, player.secondary) for player in config.players)
        options["stones"] = tuple("+".join(filter(None, pair)) for pair in pairs)
    if key == "rizoma":
        if config.boards is not None:
            options["shape"] = " + ".join(f"grid:{grid.width}x{grid.height}" for grid in config.boards)
            options["board_komi"] = tuple(grid.komi for grid in config.boards)
    elif config.board is not None:
        options["shape"], shape = read_board(config.board, f"{path}board")
        if key == "pyramid" and shape.pattern != "grid":
            options["weights"] = _weights(config.weights, shape)
    elif config.width or config.height:
        options["shape"] = f"grid:{config.width or config.height}x{config.height or config.width}"
    elif key == "cube":
        options["shape"] = "cube"
    return options


def _weights(theirs: tuple[float, ...] | None, shape: Shape) -> tuple[float, ...]:
    if theirs and len(theirs) == len(shape.points):
        return tuple(weight for _, weight in sorted(zip(our_numbers(shape), theirs, strict=True)))
    return theirs or (1.0,) * len(shape.points)
