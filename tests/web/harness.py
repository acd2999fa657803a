"""The table alone in a browser, on views and looks that a test gives it. No server is needed."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from gestures import play_by_clicking

from feltwork.engine.looks import view_and_look

ROOT = Path(__file__).resolve().parents[2]
DESKTOP = {"viewport": {"width": 1100, "height": 760}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
_POLICY = {"Content-Security-Policy": "default-src 'self'; img-src 'self' data:"}


class Harness:
    def __init__(self, browser, **settings):
        self.page = browser.new_context(**settings).new_page()
        self.errors = []
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.route("**/*", self._answer)
        self.page.goto("http://localhost/tests/web/harness.html")

    def _answer(self, route):
        path = ROOT / urlsplit(route.request.url).path.lstrip("/")
        route.fulfill(path=path, headers=_POLICY) if path.is_file() else route.fulfill(status=404)

    def show(self, match, seat, **props):
        """Draw a seat's table. `props` are Tabletop's, `readOnly`, a `refusal` for every move, or `aside`."""
        self.view, self.look = view_and_look(match.position, seat)
        self.page.evaluate("json => show(json)", json.dumps({"view": self.view, "look": self.look, **props}))

    def sent(self):
        """The moves that the table has sent since this was last asked."""
        return self.page.evaluate("sent.splice(0)")

    def play(self, match, seat, move, **props):
        """Make a move by clicking, and then in the match."""
        self.show(match, seat, **props)
        play_by_clicking(self.page, self.view, self.look, move)
        assert self.sent() == [move]
        match.play_move(seat, move)

    def close(self):
        self.page.context.close()
