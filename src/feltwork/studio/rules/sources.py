"""A source file as lines of tokens, which are data and never markup."""

from __future__ import annotations

import importlib.util

from feltwork.server.refusals import Refusal

LARGEST = 2**20
"""In bytes."""
_LARGEST_COLOURED, _LONGEST_COLOURED = 2**18, 1000
"""Of the file and of a line. A lexer's time can grow faster than its text."""

Line = list[tuple[str, str]]
"""Each token's kind, which may be empty, and its text."""


def lines_of(name: str, data: bytes) -> list[Line]:
    """Numbered as Python numbers them, from 1.

    >>> lines_of("rules.py", b"return 1")
    [[('keyword', 'return'), ('', ' '), ('number', '1')]]
    """
    if len(data) > LARGEST:
        raise Refusal("too_large", f"{name} is too long to show: the most is {LARGEST >> 20} MiB.")
    try:
        text = importlib.util.decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        text = data.decode(errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    lines: list[Line] = [[]]
    for kind, token in _tokens(name, text.removesuffix("\n")):
        for place, part in enumerate(token.split("\n")):
            if place:
                lines.append([])
            if part and lines[-1] and lines[-1][-1][0] == kind:
                lines[-1][-1] = (kind, lines[-1][-1][1] + part)
            elif part:
                lines[-1].append((kind, part))
    return lines


def _tokens(name: str, text: str) -> Line:
    from pygments.lexers.configs import TOMLLexer
    from pygments.lexers.python import PythonLexer
    from pygments.token import Comment, Keyword, Name, Number, Operator, String

    lexer = {"py": PythonLexer, "toml": TOMLLexer}.get(name.rpartition(".")[2])
    if not lexer or len(text) > _LARGEST_COLOURED or max(map(len, text.split("\n"))) > _LONGEST_COLOURED:
        return [("", text)]
    kinds = {
        "comment": (Comment, String.Doc),
        "keyword": (Keyword, Operator.Word),
        "string": (String,),
        "number": (Number,),
        "name": (Name.Function, Name.Class, Name.Decorator),
    }
    return [
        (next((kind for kind, types in kinds.items() if any(found in each for each in types)), ""), token)
        for _, found, token in lexer().get_tokens_unprocessed(text)
    ]
