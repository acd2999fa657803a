"""PGN is read as programs and people write it, and what we write reads back."""

import io
import json
from pathlib import Path

import pytest

from feltwork import RecordError, option
from feltwork.formats.records import open_record, read_record, write_record
from feltwork.games.chess import Chess, fen_of
from feltwork.games.chess.pgn import Pgn

REFERENCE = Path(__file__).resolve().parents[4] / "shared" / "reference" / "chess"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
ANNOTATED = """\
% an escaped line (
[Event "A \\"blitz\\" [open]"]
[White "Müller"] [Black "?"]
[FEN ""]

{An opening (comment; with} 1.e4! $1 e5 ; the rest { of a line
2. Nf3 (2. f4 exf4 (2... d5 {[%clk 0:01]} 3. exd5) 3. Nf3) (2. Bc4 +-) 2...Nc6
3 Bb5 N 3. ... a6 ± 4. 0-0 1-0 {resigns}

[Event "Second"]
1. d4 *
"""


def moves_of(transcript):
    return " ".join(move.text for move in transcript.moves)


@pytest.fixture
def opened(tmp_path):
    def opened(text, game=None, **choice):
        (tmp_path / "game.pgn").write_text(text, encoding="utf-8")
        return open_record(tmp_path / "game.pgn", game, **choice)

    return opened


def test_the_reference_games_reach_their_positions():
    if not REFERENCE.is_dir():
        pytest.skip("../shared/reference/chess is absent")
    for expected in map(json.loads, (REFERENCE / "expected.jsonl").read_text().splitlines()):
        match, transcript = open_record(REFERENCE / expected["file"], number=expected["game"] + 1)
        found = (len(match.moves), transcript.facts["result"], fen_of(match))
        assert found == (expected["plies"], expected["result"], expected["final_fen"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_the_first_games_main_line_is_read_past_all_annotation(encoding, ending):
    transcript = Pgn().read(ANNOTATED.replace("\n", ending).encode(encoding), 1, 1)
    assert moves_of(transcript) == "e4! e5 Nf3 Nc6 Bb5 a6 0-0"
    assert transcript.facts == {"event": 'A "blitz" [open]', "players": ["Müller", ""], "result": "1-0"}
    assert (transcript.games, transcript.variations) == (2, 4)


@pytest.mark.parametrize(
    ("number", "variation", "moves"),
    [(1, 2, "e4! e5 f4 exf4 Nf3"), (1, 3, "e4! e5 f4 d5 exd5"), (1, 4, "e4! e5 Bc4"), (2, 1, "d4")],
)
def test_a_game_and_a_variation_are_chosen(number, variation, moves):
    assert moves_of(Pgn().read(ANNOTATED.encode(), number, variation)) == moves


@pytest.mark.parametrize(
    "text",
    [
        "e4 e5",
        "1.e4 e5 ½-½ 1.d4",
        'My games\n\n[White "A"]\n1. e4 e5\n[White "B"]\n1. d4 {',
        "1. e4 1… e5 *\nThe end",
    ],
)
def test_tags_numbers_and_results_may_be_missing(text):
    assert moves_of(Pgn().read(text.encode(), 1, 1)) == "e4 e5"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (SHUFFLE * 2 + "1/2-1/2", {}),
        (SHUFFLE * 2 + "0-1", {"draws": "automatic"}),
        (SHUFFLE * 2 + "e4", {"draws": "automatic"}),
        (SHUFFLE * 4 + "e4", {"draws": "none"}),
        ("e4 -- d4 Z0", {"null_moves": True}),
    ],
)
def test_the_rules_are_relaxed_only_as_far_as_the_game_needs(opened, text, options):
    assert opened(text).transcript.options == options


def test_chess960_is_known_by_its_castling_rights(opened):
    match = opened('[FEN "4k2r/8/8/8/8/8/8/R1RK4 w Ch - 0 1"] 1. O-O-O O-O').match
    assert fen_of(match) == "5rk1/8/8/8/8/8/8/R1KR4 w - - 2 2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. e4 e5 2. Nf3 Nf3", r"move 2\.\.\. Nf3: .*no knight of Black's"),
        ('[FEN "k7/8/8/8/8/8/8/K6R b - - 0 40"] 40... Kb8 41. Rg2', r"move 41\. Rg2"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", r"move 3\. a3: The game is over"),
        ("1. e4 resign", "no move of chess"),
        ("1. e4 e5\n2. Nf3 {oops", "line 2, a comment is never closed"),
        ("1. e4 (1. d4\n e5", "line 1, a variation is never closed"),
        ("1. e4 ) e5", "closes nothing"),
        ("[White Smith]\n1. e4", "a tag is written"),
        ('[FEN "8/8 w"]', "game.pgn: The FEN's placement"),
        ('[Variant "Atomic"] 1. e4', "'Atomic', which is not built in"),
        ("1. e4 " + "(1. d4 " * 101 + ")" * 101, "nested more than 100"),
        (SHUFFLE * 2501, "limit of 10,000"),
        ("", "no game"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_record_says_where(opened, text, message):
    with pytest.raises(RecordError, match=message):
        opened(text)


@pytest.mark.parametrize(
    ("game", "options", "moves", "result"),
    [
        ("chess", {}, "f3 e5 g4 Qh4", "0-1"),
        ("chess", {}, SHUFFLE * 2, "1/2-1/2"),
        ("chess", {"fen": "k7/8/8/8/8/8/8/K6R b - - 3 40"}, "Kb8 Rh8 resign", "1-0"),
        ("chess960", {}, "e4 e5", "*"),
        ("king-of-the-hill", {}, "e3 a6 Ke2 a5 Kd3 a4 Kd4", "1-0"),
    ],
)
def test_a_written_game_reads_back(play, tmp_path, game, options, moves, result):
    match, path = play(moves, game, **options), tmp_path / "game.pgn"
    write_record(match, path)
    again = read_record(path)
    assert (again.rules, fen_of(again)) == (match.rules, fen_of(match))
    theirs = pytest.importorskip("chess.pgn").read_game(io.StringIO(path.read_text()))
    assert (theirs.errors, theirs.headers["Result"], theirs.end().board().fen()) == (
        [],
        result,
        fen_of(match),
    )


def test_a_variant_of_ones_own_is_kept_unless_an_option_would_be_lost(play, tmp_path):
    class Mine(Chess):
        checks: int = option(3)

    write_record(play("e4", Mine), tmp_path / "game.pgn")
    assert read_record(tmp_path / "game.pgn", Mine).rules is Mine
    with pytest.raises(RecordError, match="option checks"):
        write_record(play("e4", Mine, checks=2), tmp_path / "game.pgn")
