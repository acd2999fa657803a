"""SGF as real programs write it. FELTWORK_THOROUGH=1 replays the long reference games too."""

import json
import os
from pathlib import Path

import pytest

from feltwork import RecordError
from feltwork.cli import main
from feltwork.formats.records import open_record
from feltwork.games._sgf import read_line

FOLDER = Path(__file__).parents[5] / "shared" / "reference" / "sgf"
KO = "(;SZ[4:3]{}AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb]{})"
ONE_EYE = "(;SZ[3]{}AW[ba][bb][ac];B[aa];W[cc];B[ab])"

needs_reference = pytest.mark.skipif(not FOLDER.exists(), reason="the reference games are absent")


def board(match):
    return match.position.inspect(lambda game: game.diagram())


def reference_games():
    lines = (FOLDER / "expected.jsonl").read_text(encoding="utf-8").splitlines() if FOLDER.exists() else []
    games = [game for game in map(json.loads, lines) if "final" in game]
    if os.environ.get("FELTWORK_THOROUGH") != "1":
        games = [game for game in games if game["moves"] < 120 or "lowercase_props" in game["features"]]
    return [pytest.param(game, id=game["file"]) for game in games]


@needs_reference
@pytest.mark.parametrize("expected", reference_games())
def test_a_real_file_reaches_the_expected_position(expected):
    match, transcript = open_record(FOLDER / expected["file"])
    prisoners = [player["fields"]["prisoners"] for player in match.view(None)["players"]]
    assert (board(match), len(match.moves)) == (expected["final"], expected["moves"])
    assert sum(move.text == "pass" for move in match.moves) == expected["passes"]
    assert prisoners == [expected["captured_by_black"], expected["captured_by_white"]]
    if "player_black" in expected:
        assert transcript.facts["players"][0] == expected["player_black"]


@needs_reference
def test_the_files_that_sgfmill_rejects_are_opened():
    match, transcript = open_record(FOLDER / "sgf-nihon-kiin.sgf")
    assert (len(match.moves), match.options["komi"]) == (8, 6.5)
    assert transcript.facts["players"] == ["申眞ソ", "党毅飛"]
    match, transcript = open_record(FOLDER / "gogui-verbose-property-names.sgf")
    assert (match.moves[-1], transcript.facts["result"]) == ((0, "sm"), "B+Resign")


@pytest.mark.parametrize(
    ("text", "rows", "to_play"),
    [
        ("(;SZ[3]AB[bb:aa]AW[cc];AE[ba]PL[W])", ["X..", "XX.", "..O"], [1]),
        ("(;SZ[3];W[aa];W[bb];B[cc])", ["O..", ".O.", "..X"], [1]),
        ("(;SZ[3];B[aa];AE[aa]AW[bb];B[aa])", ["X..", ".O.", "..."], [1]),
        ("(;SZ[3];B[];W[tt];B[pass];W[AA])", ["O..", "...", "..."], [0]),
        ("(;SZ[3];B[bb];W[];B[];PL[W])", ["...", ".X.", "..."], []),
        ("(;SZ[3:2]HA[2]AB[aa][cb])", ["X..", "..X"], [1]),
        ("(;SZ[3]HA[2];B[aa];B[cc];W[bb])", ["X..", ".O.", "..X"], [0]),
    ],
)
def test_stones_are_set_and_moved_in_any_order(text, rows, to_play, opened):
    match = opened(text).match
    assert (board(match), match.next_to_play()) == (rows, to_play)
    assert len(match.moves) == text.count(";B[") + text.count(";W[")


@pytest.mark.parametrize("stones", ["", "AB[cg][gc]"])
def test_a_handicap_is_placed_whether_or_not_its_stones_are_listed(stones, opened):
    match = opened(f"(;SZ[9]HA[2]{stones};W[ee])").match
    assert "".join(board(match)).count("X") == match.options["handicap"] == 2


def test_tt_is_a_point_on_a_large_board(opened):
    match = opened("(;SZ[52:20];B[tt];W[Za])").match
    assert (board(match)[19][19], board(match)[0][51]) == ("X", "O")


@pytest.mark.parametrize(
    ("written", "komi"),
    [
        ("6,5", 6.5),
        ("375", 7.5),
        ("650", 6.5),
        ("3.75", 7.5),
        ("-5.50", -5.5),
        (".5", 0.5),
        ("?", 0),
        ("100", 100),
    ],
)
def test_komi_is_read_however_it_is_written(written, komi, opened):
    assert opened(f"(;SZ[2]KM[{written}])").match.options["komi"] == komi


@pytest.mark.parametrize(("rules", "scores"), [("Japanese", [8, 0]), ("chinese", [9, 0]), ("ours", [9, 0])])
def test_the_rule_set_decides_the_count(rules, scores, opened):
    assert opened(f"(;SZ[3]RU[{rules}];B[bb];W[];B[])").match.result.scores == scores


def test_a_long_cycle_is_allowed_where_a_record_has_one(opened):
    assert opened("(;SZ[2]RU[Chinese];B[aa])").transcript.options["ko"] == "positional"
    match = opened("(;SZ[2]RU[Chinese];B[aa];W[bb];B[ab];W[ba];B[aa];W[ab];B[aa])").match
    assert (board(match), match.options["ko"]) == (["X.", ".."], "simple")


@pytest.mark.parametrize("text", [ONE_EYE.format("RU[NZ]"), ONE_EYE.format(""), KO.format("", "KO[]")])
def test_suicide_and_ko_give_way_if_the_file_allows(text, opened):
    assert len(opened(text).match.moves) == text.count(";") - 1


def test_the_command_chooses_a_game_and_a_variation_and_only_reports_the_result(tmp_path, capsys):
    (tmp_path / "two.sgf").write_text("(;SZ[9])(;SZ[2]RE[W+R]PB[Ann];B[aa](;W[bb])(;W[ab]))")
    assert main(["replay", str(tmp_path / "two.sgf"), "--number", "2", "--variation", "2", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["board"], figures["moves"], figures["over"]) == (["X.", "O."], 2, False)
    assert figures["recorded"] == {"players": ["Ann", ""], "result": "W+R"}
    assert (figures["games"], figures["variations"]) == (2, 2)


def test_users_text_cannot_steer_the_terminal(tmp_path, capsys):
    (tmp_path / "game.sgf").write_text("(;SZ[2]PB[\x1b[2J[bold\\]Ann])")
    assert main(["replay", str(tmp_path / "game.sgf")]) == 0
    assert "\\x1b[2J[bold]Ann" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(;SZ[5];B[aa];W[aa])", r"move 2 \('W\[aa\]'\): .* occupied"),
        (KO.format("", ""), "move 2 .* ko rule"),
        (KO.format("RU[Japanese]", ""), "move 2 .* ko rule"),
        (ONE_EYE.format("RU[Japanese]"), "move 3 .* suicide"),
        ("(;SZ[3]AW[ab][ba];B[aa])", "move 1 .* suicide"),
        ("(;SZ[5];B[aa];W[ff])", "move 2 .* no point 'ff' on a 5x5 board"),
        ("(;SZ[5];B[resign])", "move 1 .* no point"),
        ("(;SZ[5];B[aa][bb])", "move 1 .* no point"),
        ("(;SZ[5];AB[aa:zz])", "node 2, AB: there is no point 'zz'"),
        ("(;SZ[53])", "1 to 52"),
        ("(;GM[3])", "not of Go"),
        ("(;SZ[52]AB" + "[aa:ZZ]" * 40 + ")", "at most 100,000 points"),
        ("(;" + ";B[];W[]" * 5001 + ")", "at most 10,000 moves"),
        ("(;FWGAME[chess])", "not a kind of Go"),
        ('(;FWGAME[rengo]FWOPTIONS[{"game": "rules.py"}])', "'rengo', which is not"),
        ("(;FWGAME[rules.py])", "--game PATH"),
        ("(;FWOPTIONS[{])", "JSON object"),
        ('(;FWOPTIONS[{"handicap": "x"}])', "option handicap"),
    ],
    ids=range(18),
)
def test_a_broken_record_says_where(text, expected, opened):
    with pytest.raises(RecordError, match=f"game.sgf.*{expected}"):
        opened(text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("KM[six]", "'six', which is taken for 0 points"),
        ("KM[375]", "taken for 7.5 points"),
        ("HA[3]AB[cc][gg];W[ee]", "3 stones, but it sets up 2, so the board is taken as it stands"),
        ("HA[2];W[ee]", "customary points are assumed"),
        ("HA[two]", "no number"),
        ("RU[ours]", "unknown"),
        ("RE[W+3.5];B[ee];W[];B[]", "counted as alive"),
        ("KM[6,50]RU[Japanese]HA[2]AB[cc][gg]RE[B+R];W[ee]", ""),
        ("KM[0]HA[2];B[aa];B[bb]", ""),
    ],
)
def test_what_is_assumed_is_said_on_standard_error(text, said, tmp_path, command):
    (tmp_path / "game.sgf").write_text(f"(;SZ[9]{text})")
    done = command("replay", tmp_path / "game.sgf", "--json")
    assert (done.json["game"], said in done.err, done.err.count("\n")) == ("go", True, bool(said))


@needs_reference
def test_a_short_chinese_name_is_read_without_a_declared_encoding():
    assert read_line((FOLDER / "gnugo-9handicap.sgf").read_bytes()).nodes[0].text("PW") == "白"
