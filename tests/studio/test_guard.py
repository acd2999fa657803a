"""The studio answers only its own pages, on loopback, with its token."""

import json
import re
import subprocess
import sys

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from feltwork.studio.app import _ROUTES


def test_every_route_needs_the_token_the_host_and_the_origin(open_studio):
    studio = open_studio()
    routes = [route for module in _ROUTES for route in module.router.routes if hasattr(route, "methods")]
    wrongs = [("Authorization", "Bearer guess"), ("Host", "example.org"), ("Origin", "http://127.0.0.1:1")]
    for route in routes:
        statuses = [
            studio.http.request(min(route.methods), route.path, headers=[wrong]).status_code
            for wrong in wrongs
        ]
        # A report's own address stands in for the token, and this one is made up.
        assert statuses == [404 if route.path == "/reports/{run_id}" else 401, 403, 403], route.path
    assert len(routes) > 2


def test_a_tab_hears_of_an_edit_on_disk_and_a_stranger_does_not(open_studio):
    studio = open_studio()
    address, token = f"ws{studio.url[4:]}/api/socket", studio.address.rpartition("=")[2]
    for query, origin in [("", studio.url), (f"?token={token}", "http://example.org")]:
        with pytest.raises(InvalidStatus), connect(address + query, origin=origin, proxy=None):
            pass
    with connect(f"{address}?token={token}", origin=studio.url, proxy=None) as socket:
        assert json.loads(socket.recv(60))["files"] == {}
        (studio.folder / "cards.csv").write_text("Name\nAce\n")
        assert list(json.loads(socket.recv(60))["files"]) == ["cards.csv"]


def test_the_command_prints_an_address_that_works_and_keeps_a_second_studio_off(command, tmp_path):
    arguments = ["studio", str(tmp_path / "new"), "--no-browser"]
    with subprocess.Popen(
        [sys.executable, "-m", "feltwork", *arguments], stderr=subprocess.PIPE, text=True
    ) as first:
        try:
            url, token = re.search(
                r"(http://127.0.0.1:\d+)/#token=(\S{43})", first.stderr.readline()
            ).groups()
            assert httpx.get(f"{url}/api/state?token={token}", timeout=60).json()["title"] == "new"
            assert "open on new already" in command(*arguments).err
        finally:
            first.kill()
