"""SGF's syntax and encodings, as real programs write them."""

import random

import pytest

from feltwork import RecordError
from feltwork.games._sgf import read_line, written
from feltwork.games._sgf.grammar import DEEPEST, MOST_NODES


def moves(text, number=1, variation=1):
    nodes = read_line(text.encode(), number, variation).nodes
    return " ".join(node.text("B") or node.text("W") for node in nodes).strip()


def test_variations_count_by_where_they_end():
    text = "(;B[a](;W[b](;B[c])(;B[d]))(;W[e]))"
    assert [moves(text, variation=each) for each in (1, 2, 3)] == ["a b c", "a b d", "a e"]
    assert read_line(text.encode()).variations == 3


def test_a_last_variation_may_lack_its_parentheses():
    assert [moves("(;B[a](;W[b]);W[c];B[d])", variation=each) for each in (1, 2)] == ["a b", "a c d"]


def test_games_are_found_among_other_text_and_a_broken_one_spoils_no_other():
    text = "Hello (;-) [see below] (;B[a]C[(;B[x\\])]) and (;B[b] oops) and (B[c]) bye"
    assert [moves(text, number) for number in (1, 3)] == ["a", "c"]
    assert read_line(text.encode()).games == 3


def test_old_names_are_the_standard_ones():
    assert read_line(b"(;AddBlack[aa] [bb]sz[9]AB[cc])").nodes == [{"AB": ["aa", "bb", "cc"], "SZ": ["9"]}]


@pytest.mark.parametrize("text", ["]", "\\", "a\\]b);W[aa", "two\nlines", "黒"])
def test_any_text_survives_writing(text):
    assert read_line(f"(;{written('C', text)})".encode()).nodes == [{"C": [text]}]


def test_an_escaped_line_break_is_dropped():
    assert read_line(b"(;PB[Hon\\\r\ninbo\r\nJowa])").nodes[0].text("PB") == "Honinbo Jowa"


@pytest.mark.parametrize(
    ("name", "encoding", "declared"),
    [
        ("井山ソ", "cp932", "Shift_JIS"),
        ("江ゾ裕太", "cp932", "Shift_JIS"),
        ("許功", "big5", "Big5"),
        ("古力乗乚", "gbk", "GB2312"),
        ("이세돌", "euc-kr", "EUC-KR"),
        ("井山", "iso-2022-jp", "ISO-2022-JP"),
        ("José", "cp1252", "ISO8859_1"),
        ("José", "cp1252", ""),
        ("Åke Öberg à Köln", "cp1252", ""),
        ("José", "cp1252", "UTF-8"),
        ("José", "cp1252", "base64"),
        ("古力", "utf-8", "GB2312"),
        ("古力", "utf-8-sig", ""),
        ("古力", "utf-16", "UTF-8"),
        ("古力", "utf-16-be", ""),
        ("第１回ソパルコサノル世界最高棋士決定戦 申眞ソ", "cp932", ""),
    ],
)
def test_any_encoding_is_read(name, encoding, declared):
    nodes = read_line(f"(;PB[{name}]CA[{declared}]C[{name}];B[aa];W[bb])".encode(encoding)).nodes
    assert (nodes[0].text("PB"), nodes[1:]) == (name, [{"B": ["aa"]}, {"W": ["bb"]}])


@pytest.mark.parametrize("encoding", ["cp932", "gbk", "big5"])
@pytest.mark.parametrize("tail", [b"\\", b"]"])
def test_no_move_is_lost_to_an_undeclared_encoding(encoding, tail):
    comment = {"cp932": b"\x83", "gbk": b"\x81", "big5": b"\xa5"}[encoding] + tail
    assert len(read_line(b"(;C[" + comment + b"];B[aa];W[bb])").nodes) == 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "holds no game"),
        ("(;B[aa]\n;W[bb]", "cut short"),
        ("(;B[aa]\n;W[bb", 'line 2, .* no closing "]"'),
        ("(;B[aa]\n\n;[bb])", "line 3, .* belongs to no property"),
        ("(;C[a [1d] b];B[aa])", "line 1, at 'b]'"),
        ("(;" * (DEEPEST + 1), "nested at most"),
        ("(" + ";" * (MOST_NODES + 1) + ")", "at most 500,000 nodes"),
    ],
    ids=range(7),
)
def test_bad_syntax_is_refused_with_its_line(text, expected):
    with pytest.raises(RecordError, match=expected):
        read_line(text.encode())


def test_main_lines_agree_with_sgfmills():
    grammar, luck = pytest.importorskip("sgfmill.sgf_grammar"), random.Random(5)

    def tree(depth):
        values = ("".join(luck.choices("a[]\\(); :", k=luck.randrange(6))) for _ in range(luck.randint(1, 3)))
        branches = (tree(depth - 1) for _ in range(luck.randrange(3) if depth else 0))
        return "(" + "".join(f"; {written('C', value)}\n" for value in values) + "".join(branches) + ")"

    for _ in range(200):
        data = tree(3).encode()
        theirs = grammar.main_sequence_iter(grammar.parse_sgf_game(data))
        assert read_line(data).nodes == [
            {"C": [grammar.text_value(node["C"][0]).decode()]} for node in theirs
        ]
