"""Inside a dealer: a game's rules page as HTML that is safe to put in ours."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

_HEADING = re.compile(r"\A# +(.+)\n*")


def heading_of(page: str) -> str:
    found = _HEADING.match(page)
    return found[1].strip() if found else ""


def as_html(page: str, images: str) -> str:
    """Without its title. Raw HTML stays text, and pictures are fetched from under the address `images`."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    tokens = parser.parse(_HEADING.sub("", page))
    for token in [*tokens, *(child for parent in tokens for child in parent.children or ())]:
        # The site's policy allows no style attribute, and nothing from another host.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        if token.type == "image":
            source = str(token.attrs["src"])
            if source.startswith("/") or urlsplit(source).scheme:
                token.type = "text"
            else:
                token.attrs["src"] = images + source.removeprefix("./")
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html
