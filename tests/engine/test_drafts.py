"""A full disk costs the new contents, and never the old."""

import contextlib
import os
from pathlib import Path

import pytest

import feltwork
from feltwork.engine.drafts import write_whole
from feltwork.formats.records import write_record
from feltwork.formats.sheets.writing import save_beside

resource = pytest.importorskip("resource")


@contextlib.contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("game.json", write_record),
        ("position.toml", lambda match, path: match.save_scenario(path)),
        ("cards.csv", lambda match, path: save_beside(path, b"Name\n" * 99)),
    ],
)
def test_a_save_that_fails_leaves_the_folder_as_it_was(tmp_path, name, save):
    match, path = feltwork.start("tic-tac-toe"), tmp_path / name
    path.write_text("earlier")
    with pytest.raises(feltwork.FeltworkError, match="cannot be written: File too large"), room_for(20):
        save(match, path)
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {name: "earlier"}


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    secret, link = tmp_path / "secret.json", tmp_path / "link.json"
    secret.touch(0o600)
    link.symlink_to(secret)
    write_whole(link, b"new")
    assert (link.is_symlink(), secret.read_bytes(), secret.stat().st_mode & 0o777) == (True, b"new", 0o600)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="There is no device that is always full.")
def test_a_command_whose_output_has_no_room_says_so(monkeypatch, command):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", full)
        outcome = command("perft", "tic-tac-toe", 1, "--executor", "interpreter")
    assert (outcome.status, outcome.err) == (1, "The output cannot be written: No space left on device.\n")
