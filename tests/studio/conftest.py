"""Studios that run in this process, on folders of their own."""

import contextlib
import socket
import threading
import time

import httpx
import pytest
import uvicorn

from feltwork.studio.app import application
from feltwork.studio.bench import Bench
from feltwork.studio.guard import guarded
from feltwork.studio.subject import Subject

TOKEN = "for-tests"


class Studio:
    """`get` and `post` must succeed, and `refused` must not. `address` is for a browser."""

    def __init__(self, game):
        self.bench = Bench(Subject.of(str(game)))
        self.folder, listener = self.bench.folder.root, socket.create_server(("127.0.0.1", 0))
        self.folder.mkdir(exist_ok=True)
        port = listener.getsockname()[1]
        self.url, self.address = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{port}/#token={TOKEN}"
        app = guarded(application(self.bench), TOKEN)
        self._server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="websockets-sansio"))
        self._thread = threading.Thread(target=self._server.run, args=[[listener]])
        self._thread.start()
        headers = {"Authorization": f"Bearer {TOKEN}"}
        self.http = httpx.Client(base_url=self.url, headers=headers, timeout=120, verify=False)

    def get(self, path, **query):
        return _succeeded(self.http.get(path, params=query))

    def post(self, path, **body):
        return _succeeded(self.http.post(path, json=body))

    def seen(self, *names):
        """The tags of these files, for a request that changes them."""
        files = self.get("/api/state")["files"]
        return {name: files.get(name, "") for name in names}

    def refused(self, path, **body):
        """The cause and the message."""
        response = self.http.post(path, json=body)
        assert response.is_error, response.text
        return response.json()["error"], response.json()["message"]

    def undo(self):
        return self.post("/api/undo", step=self.get("/api/state")["undo"]["step"])

    def wait_for(self, condition):
        deadline = time.monotonic() + 120
        while not (outcome := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)
        return outcome

    def close(self):
        self.http.close()
        self._server.should_exit = True
        self._thread.join()


def _succeeded(response):
    assert response.is_success, response.text
    return response.json()


@pytest.fixture
def open_studio(tmp_path, monkeypatch):
    """Opens a studio on a game, by default a new folder. Its worker processes cost half a second each."""
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as stack:
        yield lambda game="my_game": stack.enter_context(contextlib.closing(Studio(game)))
