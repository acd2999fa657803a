"""A crash, a second tab or an edit on disk loses no work, and nothing outside the folder is touched."""

import asyncio
import os

import pytest

from feltwork.server.refusals import Refusal
from feltwork.studio.bench import Bench
from feltwork.studio.folder import Folder, tag_of
from feltwork.studio.history import History
from feltwork.studio.subject import Subject


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "table.toml").write_bytes(b"one")
    return Folder(tmp_path / "game")


def write(history, folder, **files):
    new = {f"{name}.toml": data for name, data in files.items()}
    history.do("Write", {name: folder.read(name) for name in new}, new)


def test_steps_are_undone_and_done_again_after_a_restart(folder):
    write(History(folder), folder, table=b"two", other=b"new")
    write(History(folder), folder, other=None)
    history, seen = History(folder), []
    for way in ("undo", "undo", "redo", "redo"):
        getattr(history, way)(getattr(history, f"next_{way}").id)
        seen.append((folder.read("table.toml"), folder.read("other.toml")))
    assert seen == [(b"two", b"new"), (b"one", None), (b"two", b"new"), (b"two", None)]


def test_undo_never_overwrites_an_edit_on_disk(folder):
    history = History(folder)
    write(history, folder, other=b"new", table=b"two")
    (folder.root / "table.toml").write_bytes(b"by hand")
    with pytest.raises(Refusal, match="outside the studio"):
        history.undo(history.next_undo.id)
    assert (folder.read("table.toml"), folder.read("other.toml"), history.next_undo) == (
        b"by hand",
        b"new",
        None,
    )


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_save_that_fails_leaves_the_old_file_whole(folder, monkeypatch, failing):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(Refusal, match=r"table\.toml cannot be saved: No space"):
        folder.write("table.toml", b"two")
    assert {path.name: path.read_bytes() for path in folder.root.iterdir()} == {"table.toml": b"one"}


def test_a_change_made_from_old_contents_is_refused(folder):
    async def second_tab(old):
        return {"table.toml": b"second tab"}

    async def overtaken(old):
        (folder.root / "table.toml").write_bytes(b"by hand")
        return {"table.toml": b"studio"}

    async def changes():
        bench = Bench(Subject(folder.root))
        with pytest.raises(Refusal, match="changed elsewhere"):
            await bench.change("Edit", {"table.toml": tag_of(b"one")}, overtaken)
        with pytest.raises(Refusal, match="changed elsewhere"):
            await bench.change("Edit", {"table.toml": tag_of(b"one")}, second_tab)
        with pytest.raises(Refusal, match="already"):
            await bench.change("Make", {}, second_tab)

    asyncio.run(changes())
    assert folder.read("table.toml") == b"by hand"


@pytest.mark.parametrize(
    "name", ["../outside", "/outside", "link", "up/outside", ".git/config", "a\\b", "", "\0"]
)
def test_nothing_outside_the_folder_is_read_or_written(folder, name):
    outside = folder.root.parent / "outside"
    outside.write_bytes(b"private")
    (folder.root / "link").symlink_to(outside)
    (folder.root / "up").symlink_to(outside.parent)
    for attempt in (lambda: folder.read(name), lambda: folder.write(name, b"spoilt")):
        with pytest.raises(Refusal, match="inside the game's folder"):
            attempt()
    assert outside.read_bytes() == b"private"
