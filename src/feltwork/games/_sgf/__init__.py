"""The Smart Game Format, apart from any one game's properties."""

from feltwork.games._sgf.encodings import read_line
from feltwork.games._sgf.grammar import Line, Node, written

__all__ = ["Line", "Node", "read_line", "written"]
