"""How games of chess and its variants start and end."""

import pytest

import feltwork
from feltwork.games.chess import Chess, FenError, Move, Piece, every_way, fen_of, to_san
from feltwork.games.chess960 import Chess960
from feltwork.games.king_of_the_hill import KingOfTheHill

SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


@pytest.mark.parametrize(
    ("moves", "options", "reason", "winners"),
    [
        ("f3 e5 g4 Qh4#", {}, "checkmate", [1]),
        ("Qf7", {"fen": "7k/8/6K1/8/8/8/8/5Q2 w"}, "stalemate", []),
        ("", {"fen": "7k/5Q2/6K1/8/8/8/8/8 b"}, "stalemate", []),
        (SHUFFLE * 2, {}, "threefold repetition", []),
        (SHUFFLE * 4, {"draws": "automatic"}, "fivefold repetition", []),
        ("Ra2", {"fen": "7k/8/6K1/8/8/8/8/R7 w - - 99 80"}, "the fifty-move rule", []),
        ("Ra8#", {"fen": "7k/8/6K1/8/8/8/8/R7 w - - 99 80"}, "checkmate", [0]),
        (
            "Ra2",
            {"fen": "7k/8/6K1/8/8/8/8/R7 w - - 149", "draws": "automatic"},
            "the seventy-five-move rule",
            [],
        ),
        ("Kxb2", {"fen": "7k/8/8/8/8/8/1r6/K5N1 w"}, "insufficient material", []),
        ("Kxb2", {"fen": "5b1k/8/8/8/8/8/1r6/K1B5 w"}, "insufficient material", []),
    ],
)
def test_a_game_ends(play, moves, options, reason, winners):
    result = play(moves, **options).result
    assert (result.reason, result.winners) == (reason, winners)


@pytest.mark.parametrize(
    ("moves", "options"),
    [
        (SHUFFLE * 5, {"draws": "none"}),
        ("Kxb2", {"fen": "4b2k/8/8/8/8/8/1r6/K1B5 w"}),
        ("Kxb2", {"fen": "4n2k/8/8/8/8/8/1r6/K1N5 w"}),
        # The first time round, White could still castle.
        ("Rh2 Kd8 Rh1 Ke8 " * 2, {"fen": "4k3/8/8/8/8/8/8/4K2R w K"}),
    ],
)
def test_a_game_goes_on(play, moves, options):
    assert play(moves, **options).result is None


@pytest.mark.parametrize(
    ("fen", "repeats"), [("3k4/8/8/8/3p4/8/4P3/K7 w", False), ("3k4/8/8/8/3p4/8/4P3/K2R4 w", True)]
)
def test_repetition_minds_en_passant_only_if_it_is_legal(play, fen, repeats):
    match = play("e4 " + "Kd7 Kb1 Kd8 Ka1 " * 2, fen=fen)
    assert (match.result is not None) == repeats


@pytest.mark.parametrize(
    ("fen", "message"),
    [
        ("8/8/8", "six fields"),
        ("8/8/8 w", "placement.*8 ranks"),
        ("k7/8/8/8/8/8/8/K8 w", "placement.*rank 1 has 9"),
        ("k7/8/8/8/8/8/8/K6X w", "placement.*'X' on rank 1"),
        ("8/8/8/8/8/8/8/K7 w", "placement.*Black should have one king"),
        ("k7/8/8/8/8/8/8/K6P w", "placement.*pawn cannot stand on h1"),
        ("k7/8/8/8/8/8/8/K7 white", "side to move.*w or b"),
        ("k6R/8/8/8/8/8/8/K7 w", "side to move.*Black is in check"),
        ("k7/8/8/8/8/8/8/4K3 w K", "castling.*no rook"),
        ("k7/8/8/8/8/8/8/3K3R w K", "castling.*chess960"),
        ("k7/8/8/8/8/8/8/4K2R w KH", "castling.*two rights"),
        ("k7/8/8/8/8/8/8/K7 w 0", "castling.*not '0'"),
        ("k7/8/8/8/8/8/8/K7 w - e3", "en passant.*rank 6"),
        ("k7/8/8/8/8/8/8/K7 w - e6", "en passant.*no pawn"),
        ("k7/8/8/8/8/8/8/K7 w - - -1", "halfmove clock"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 x", "move number"),
        ("8/" * 200, "at most 200"),
    ],
)
def test_a_bad_fen_names_its_field(fen, message):
    with pytest.raises(FenError, match=message):
        to_san(fen, "Kb1")


def test_a_scenario_sets_squares(play):
    match = play("Nxf7", scenario={"state": {"board": {"g1": "none", "g5": "N", "h1": "none"}}})
    assert fen_of(match) == "rnbqkbnr/pppppNpp/8/8/8/8/PPPPPPPP/RNBQKB2 b Qkq - 0 1"
    assert match.view(None)["state"]["position"] == fen_of(match)


def test_a_saved_position_may_be_edited(play, tmp_path):
    path = tmp_path / "saved.toml"
    play("e4 e5").save_scenario(path)
    path.write_text(path.read_text().replace("R N B Q K B N R", "R N B Q K . . R", 1))
    assert "O-O" in play(scenario=path).legal_moves(0)


def test_material_is_evaluated_for_either_seat(play):
    white, black = play("e4 d5 exd5").position.inspect(lambda game: [game.evaluate(0), game.evaluate(1)])
    assert 1 <= white == -black < 2


def test_chess960_is_numbered_or_left_to_chance(play):
    assert fen_of(play(game="chess960", number=518)) == fen_of(play())
    assert fen_of(play(game="chess960", number=0)).endswith("/BBQNNRKR w KQkq - 0 1")
    assert fen_of(feltwork.start("chess960", seed=2)) != fen_of(play(game="chess960"))
    with pytest.raises(feltwork.FeltworkError, match="not both"):
        play(game="chess960", number=1, fen=fen_of(play()))


def test_chess960_castles_with_an_inner_rook(play):
    match = play(game="chess960", fen="4k2r/8/8/8/8/8/8/R1RK4 w Ch - 0 1")
    assert fen_of(match).split()[2] == "Ck"
    match.play_move(0, "d1c1")
    match.play_move(1, "O-O")
    assert fen_of(match) == "5rk1/8/8/8/8/8/8/R1KR4 w - - 2 2"


def test_a_bare_king_may_still_win_the_hill(play):
    assert play("Kd3 Ke6 Kc3 Kd5", "king-of-the-hill", fen="8/4k3/8/8/8/8/3K4/8 w").result.winners == [1]


def test_variants_combine(play):
    class Both(Chess960, KingOfTheHill):
        pass

    assert play("g3 a6 Kg2 a5 Kf3 a4 Ke4", Both, number=0).result.winners == [0]


def test_a_new_piece_moves_and_gives_check(play):
    class Amazon(Chess):
        def pieces(self):
            queen = super().pieces()["Q"]
            return super().pieces() | {"A": Piece("amazon", 12, every_way(1, 2), queen.slides)}

    assert play("Af7", Amazon, fen="7k/7p/8/8/8/8/8/K4A2 w").result.reason == "checkmate"


def test_a_pawn_may_be_given_other_moves(play):
    class Torpedo(Chess):
        def routes(self, piece, square):
            leap = [Move(square, square + 16)] if piece == "P" and 16 <= square < 40 else []
            return super().routes(piece, square) + leap

    assert "e6" in play("e4 a6", Torpedo).legal_moves(0)


@pytest.mark.parametrize(
    ("game", "fen", "winners"),
    [
        ("chess", "k7/8/8/8/8/8/P7/K7 w - - 0 1", []),
        ("chess", "kn6/8/8/8/8/8/P7/K7 w - - 0 1", [1]),
        ("king-of-the-hill", "k7/8/8/8/8/8/P7/K7 w - - 0 1", [1]),
    ],
)
def test_running_out_of_time_loses_only_to_a_side_that_could_win(game, fen, winners):
    position = feltwork.start(game, fen=fen).position
    assert position.after(0, "timeout").result.winners == winners
    assert position.after(0, "resign").result.winners == [1]


def test_a_draw_may_be_agreed_in_chess_but_not_in_go():
    result = feltwork.start("chess").position.after(1, "draw agreed").result
    assert (result.winners, result.tied, result.reason) == ([], True, "agreement")
    with pytest.raises(feltwork.IllegalMove):
        feltwork.start("go", size=5).play_move(0, "draw agreed")
