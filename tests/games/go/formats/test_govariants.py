"""Games of the govariants site. FELTWORK_THOROUGH=1 replays every reference game, and not a sample."""

import json
import os
from pathlib import Path

import pytest

from feltwork import RecordError
from feltwork.terminal.playback import summary

GAMES = Path(__file__).parents[5] / "shared" / "reference" / "variants" / "games.jsonl"
GRID = {"type": "grid", "width": 5, "height": 5}


def reference_games():
    if not GAMES.exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason="the reference games are absent"))]
    games = [(line, json.loads(text)) for line, text in enumerate(GAMES.read_text().splitlines(), start=1)]
    games = [(line, game) for line, game in games if "quirks" not in game]
    if os.environ.get("FELTWORK_THOROUGH") != "1":
        # The shortest of each variant, on a grid and on a graph, and of each that rengo wraps.
        games.sort(key=lambda pair: -len(pair[1]["moves"]))
        kinds = {
            (game["variant"], "pattern" in game, game["config"].get("subVariant")): (line, game)
            for line, game in games
        }
        games = sorted(kinds.values())
    return [pytest.param(game, id=f"{line}-{game['variant']}") for line, game in games]


def spelt(cells, game, view):
    """Our cells as the reference writes them."""
    variant = game["config"].get("subVariant", game["variant"])
    if variant == "parallel":
        seats = {player["colour"]: str(index) for index, player in enumerate(view["players"])}
        return ["+".join(sorted(seats[each] for each in cell.split("+") if each in seats)) for cell in cells]
    return cells if "fractional" in variant else [cell[:1] for cell in cells]


@pytest.mark.parametrize("game", reference_games())
def test_a_reference_game_replays_as_the_site_judged_it(game, opened):
    match, transcript = opened(game)
    figures = summary(match, transcript)
    assert (figures["moves"], figures["placements"]) == (len(game["moves"]), game["placements"])
    assert spelt(match.position.inspect(true_cells), game, match.view(None)) == game["final"]
    if "views" in game:
        for name, seat in (("0", 0), ("1", 1), ("observer", None)):
            view = match.history[game["views"]["after"]].view(seat)
            board = view["state"]["board"]
            assert spelt(board["cells"], game, view) == game["views"][name]
            if "lit" in game:
                is_dark = [board.get("marks", {}).get(point) == "dark" for point in board["shape"]["names"]]
                assert "".join("0" if dark else "1" for dark in is_dark) == game["lit"][name]
    if game["result"]:
        assert outcome(match.result) == game["result"]


def true_cells(game):
    return [game.board.look(cell) for cell in game.board.cells]


def outcome(result):
    if result.tied:
        return "Tie"
    # In rengo, Black's team has the first seat, and White's the last.
    margin = "Capture" if "capture" in result.reason else f"{abs(result.scores[0] - result.scores[-1]):g}"
    return f"{'B' if 0 in result.winners else 'W'}+{margin}"


@pytest.mark.skipif(not GAMES.exists(), reason="the reference games are absent")
@pytest.mark.parametrize("pattern", ["cube", "circular", "trihexagonal", "gridWithHoles"])
def test_a_generated_board_is_numbered_as_on_the_site(pattern, opened):
    games = [json.loads(line) for line in GAMES.read_text().splitlines() if f'"{pattern}"' in line]
    games = sorted(
        (game for game in games if game["variant"] == "baduk"), key=lambda game: len(game["moves"])
    )
    for game in games if os.environ.get("FELTWORK_THOROUGH") == "1" else games[:2]:
        config = game["config"] | {"board": game["pattern"]}
        figures = summary(
            *opened(game | {"variant": "cube" if pattern == "cube" else "baduk", "config": config})
        )
        assert figures["placements"] == game["placements"]
    assert games


@pytest.mark.parametrize(
    ("record", "options"),
    [
        ({"variant": "baduk"}, {"komi": 6.5, "shape": "grid"}),
        ({"variant": "quantum", "config": {"time_control": {"type": 1}}}, {"komi": 7.5, "size": 9}),
        (
            {"variant": "capture", "config": {"width": 5, "height": 3, "komi": 0}},
            {"shape": "grid:5x3", "komi": 0},
        ),
        ({"variant": "cube"}, {"shape": "cube"}),
        ({"variant": "rizoma", "config": {"global_komi": 2}}, {"komi": 2, "size": 7}),
    ],
)
def test_missing_fields_take_defaults_and_old_ones_are_read(record, options, opened):
    assert opened(record).match.options.items() >= options.items()


@pytest.mark.parametrize(("move", "reason"), [("resign", "resignation"), ("timeout", "timeout")])
def test_a_seat_may_leave_out_of_turn(move, reason, opened):
    record = {"variant": "baduk", "config": {"board": GRID}, "moves": [{"0": "cc"}, {"0": move}]}
    figures = summary(*opened(record))
    assert (figures["winners"], figures["reason"], figures["placements"]) == ([1], reason, [25, 0])


def test_the_true_board_is_reported_though_it_is_hidden(opened):
    record = {"variant": "phantom", "config": {"width": 3, "height": 2}, "moves": [{"0": "aa"}, {"1": "cb"}]}
    figures = summary(*opened(record))
    assert (figures["game"], figures["board"], figures["placements"]) == (
        "phantom-go",
        ["X..", "..O"],
        [6, 5],
    )


def test_the_sites_chess_is_read_too(opened):
    assert summary(*opened({"variant": "chess", "moves": [{"0": "e4"}, {"1": "Nf6"}]}))["placements"] == [
        20,
        20,
    ]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"variant": "fantom"}, "variant: .* Did you mean 'phantom'"),
        ({"variant": 3}, "variant: it should be a valid string"),
        ({"config": []}, "config: it should be"),
        ({"config": {"komi": "lots"}}, "config.komi: it should be a valid number"),
        ({"config": {"board": {"type": "grid", "width": 5}}}, "config.board: .* 'height'"),
        ({"config": {"board": {"type": "sierpinsky", "size": 10}}}, "config.board: .* at most 10,000 points"),
        ({"config": {"board": {"type": "sunflower", "size": 1}}, "moves": [{"0": "1"}]}, "in its own way"),
        ({"variant": "rizoma", "config": {"boards": [{"width": 3}] * 2}}, "boards.0.height: it is missing"),
        ({"variant": "keima", "config": {"board": {"type": "cube", "faceSize": 2}}}, "played on one grid"),
        (
            {"variant": "rengo", "config": {"subVariant": "rules.py"}},
            "config.subVariant: there is no variant",
        ),
        ({"moves": [{"0": "cc"}, {"1": "cc"}]}, r"move 2 \('cc'\): .* occupied"),
        ({"moves": [{"1": "cc"}]}, "move 1 .* not seat 1's turn"),
        ({"moves": [{"0": "cc"}, "dd"]}, "move 2: write it as"),
        ({"moves": [{"0": "cc", "1": "dd"}]}, "move 1: write it as"),
        ({"moves": [{"0": "pass"}] * 10_001}, "moves: .* at most 10000"),
    ],
    ids=range(15),
)
def test_a_broken_record_names_the_field_or_the_move(change, expected, opened):
    with pytest.raises(RecordError, match=f"game.json.*{expected}"):
        opened({"variant": "baduk", "config": {"board": GRID}, "moves": []} | change)
