"""PGN's syntax: a file as games, each with its tags and its lines of play. It knows no rule of chess."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

DEEPEST = 100
"""Variations within variations."""

_TOKEN = re.compile(
    r"""
    (?P<tag>\[\s{0,9}(?P<name>\w{1,255})\s{0,9}
       "(?P<value>(?:[^"\\\n] | \\.){0,4000}+ | [^\n]{0,4000}?)"[ \t]{0,9}\])
    | (?P<comment>\{[^}]*+\} | ;[^\n]* | ^%[^\n]*)
    | (?P<broken>\{[^}]*+ | \[[^\n]* | [\]}])
    | (?P<open>\() | (?P<close>\))
    | (?P<result>(?:1-0 | 0-1 | 1/2-1/2 | ½-½ | 1/2 | \*)(?![-\w]))
    | (?P<number>\d++(?:[.…]++ | (?![-\w/])) | [.…]++)
    | (?P<glyph>\$\d++ | e\.p\.)
    | (?P<word>[^\s{}\[\]();$,*]++(?:(?<=[18])\([QRBN]\))?)
    """,
    re.VERBOSE | re.MULTILINE,
)
_MOVE_LIKE = re.compile(r"[a-h][1-8]|[O0o]-[O0o]|^--|^Z0$")
_DASHES = str.maketrans("\N{EN DASH}\N{EM DASH}", "--")


@dataclass
class Line:
    """The main line, or a variation that replaces its parent's moves from `start` on."""

    parent: "Line | None" = None
    start: int = 0
    moves: list[str] = field(default_factory=list)

    def from_the_opening(self) -> list[str]:
        return [*(self.parent.from_the_opening()[: self.start] if self.parent else []), *self.moves]


@dataclass
class Score:
    """One game as it is written."""

    tags: dict[str, str] = field(default_factory=dict)
    """By name, in lower case."""
    lines: list[Line] = field(default_factory=lambda: [Line()])
    """The main line, then the variations in the order in which they open."""
    result: str = ""
    problem: str = ""
    """The first thing that is wrong with it, which need not concern a reader of the file's other games."""
    problem_at: int = 0

    def complain(self, problem: str, token: re.Match[str]) -> None:
        if not self.problem:
            self.problem, self.problem_at = problem, token.start()

    @property
    def is_a_game(self) -> bool:
        """A title or a signature around the games is not."""
        return bool(self.tags) or any(_MOVE_LIKE.search(move) for move in self.lines[0].moves[:1])


def decoded(data: bytes) -> str:
    """The standard says Latin-1, and most programs now write UTF-8."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_wide else "utf-8")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    # Files that were joined keep their marks of beginning and end.
    return re.sub("\r\n?", "\n", re.sub("[\ufeff\x1a]", "", text))


def scores_in(text: str) -> Iterator[Score]:
    """Each game of a file."""
    return (score for score in _stretches(text) if score.is_a_game)


def _stretches(text: str) -> Iterator[Score]:
    score = Score()
    open_lines, brackets = [score.lines[0]], list[re.Match[str]]()
    for token in _TOKEN.finditer(text.translate(_DASHES)):
        kind, line = token.lastgroup, open_lines[-1]
        if kind in ("comment", "number", "glyph"):
            continue
        is_next_tags = kind == "tag" and (score.lines[0].moves or token["name"].lower() in score.tags)
        if score.result or is_next_tags:
            yield _closed(score, brackets)
            score = Score()
            open_lines, brackets, line = [score.lines[0]], [], score.lines[0]
        if kind == "word":
            # The rest are verdicts, such as +-, and N for a novelty.
            if token[0].startswith("--") or (token[0] != "N" and re.search(r"\w", token[0])):
                line.moves.append(token[0])
        elif kind == "tag":
            value = text[token.start("value") : token.end("value")]
            score.tags[token["name"].lower()] = re.sub(r'\\([\\"])', r"\1", value).strip()
        elif kind == "result" and not brackets:
            score.result = token[0]
        elif kind == "open" and len(brackets) < DEEPEST:
            open_lines.append(Line(line, line.start + max(0, len(line.moves) - 1)))
            score.lines.append(open_lines[-1])
            brackets.append(token)
        elif kind == "close" and brackets:
            del open_lines[-1], brackets[-1]
        elif kind != "result":
            score.complain(_problem(token[0]), token)
    yield _closed(score, brackets)


def _closed(score: Score, brackets: list[re.Match[str]]) -> Score:
    if brackets:
        score.complain("a variation is never closed", brackets[-1])
    return score


def _problem(token: str) -> str:
    if token == "(":
        return f"variations are nested more than {DEEPEST} deep"
    if token.startswith("{"):
        return "a comment is never closed"
    if token.startswith("["):
        return f'a tag is written [Name "value"], not {token[:60]!r}'
    return f"{token!r} closes nothing"
