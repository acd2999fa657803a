"""The outline of a text that is built during play: its fixed words, with a mark for each gap."""

from __future__ import annotations

import ast
import re

GAP = "…"


def outline(node: ast.expr) -> str | None:
    """None unless the expression is an f-string or a sum, with both gaps and words.

    >>> outline(ast.parse('f"{count} piles" + " ran out"', mode="eval").body)
    '… piles ran out'
    """
    text = re.sub(f"{GAP}+", GAP, _spelt(node))
    return text if not isinstance(node, ast.Constant) and GAP in text and text.strip(f"{GAP} ") else None


def _spelt(node: ast.expr) -> str:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join(map(_spelt, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _spelt(left) + _spelt(right)
    return GAP
