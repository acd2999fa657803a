"""Bringing sheets and images into the folder, and printing them. Jobs run in this process, to be quick."""

import base64
import io
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from feltwork.studio.workers import Workers

REFERENCE = Path(__file__).resolve().parents[4] / "shared" / "reference" / "cards"
SHEET = b"Name,Copies\nAxe,2\n"


@pytest.fixture(autouse=True)
def _without_workers(monkeypatch):
    async def run(_, __, function, *arguments):
        return function(*arguments)

    monkeypatch.setattr(Workers, "run", run)


def bring(studio, name, data, **query):
    return studio.http.post("/api/cards/import", params={"name": name, **query}, content=data).json()


def png():
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(file, "PNG")
    return file.getvalue()


def test_an_import_is_one_step_and_replaces_nothing_unasked(open_studio):
    studio = open_studio()
    assert bring(studio, "../rules.py", SHEET)["sheet"] == "rules.py.csv"
    assert studio.undo()["state"]["files"] == {}
    assert "old .xls" in bring(studio, "old.xls", b"\xd0\xcf\x11\xe0")["message"]
    assert bring(studio, "cards.csv", SHEET)["deck"] == "cards"
    other = b"Name,Copies\nBow,many\n"
    assert bring(studio, "cards.csv", other)["error"] == "conflict"
    kept = bring(studio, "cards.csv", other, clash="keep")
    assert (kept["sheet"], "row 2, column 'Copies'" in kept["failure"]) == ("cards-2.csv", True)
    assert bring(studio, "cards.csv", other, clash="replace")["deck"] == "cards"
    studio.undo()
    assert (studio.folder / "cards.csv").read_bytes() == SHEET


def test_a_change_to_a_sheet_that_has_changed_is_refused_and_a_copy_takes_its_deck(open_studio):
    studio = open_studio()
    bring(studio, "cards.csv", SHEET)
    change = {"sheet": "cards.csv", "changes": [{"op": "set", "cells": [[1, 0, "♠"]]}]}
    tag, theirs = studio.get("/api/cards/sheet", sheet="cards.csv")["tag"], b"Name,Copies\n\xc9p\xe9e,1\n"
    (studio.folder / "cards.csv").write_bytes(theirs)
    assert studio.refused("/api/cards/revise", tag=tag, **change)[0] == "stale"
    tag = studio.get("/api/cards/sheet", sheet="cards.csv")["tag"]
    assert studio.refused("/api/cards/revise", tag=tag, **change)[0] == "illegal"
    studio.post("/api/cards/copy", tag=tag, **change)
    assert studio.post("/api/cards/outline", deck="cards")["cards"][0]["name"] == "♠"
    assert (studio.folder / "cards.csv").read_bytes() == theirs


def test_only_real_images_come_in_and_only_pixels_from_the_folder_go_out(open_studio, tmp_path):
    studio, svg = open_studio(), b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    files = {"a.png": png(), "b.svg": svg, "c.png": png()[:40], "d.ttf": b"\0\1\0\0", "e.html": png()}
    sent = [{"name": name, "data": base64.b64encode(data).decode()} for name, data in files.items()]
    reply = studio.post("/api/cards/assets", files=sent)
    assert reply["names"] == ["images/a.png", "images/e.html.png"]
    assert [message[:7] for message in reply["refused"]] == ["'b.svg'", "'c.png'", "'d.ttf'"]
    (studio.folder / "b.svg").write_bytes(svg)
    (tmp_path / "outside.png").write_bytes(png())
    (studio.folder / "link.png").symlink_to(tmp_path / "outside.png")
    names = ("images/a.png", "b.svg", "../outside.png", "link.png")
    kinds = [
        studio.http.get("/api/cards/thumbnail", params={"name": n}).headers["content-type"] for n in names
    ]
    assert kinds == ["image/png", *["application/json"] * 3]
    (tmp_path / "outside.csv").write_bytes(SHEET)
    assert studio.refused("/api/cards/outline", sheet="../outside.csv")[0] == "forbidden"


def test_a_built_in_game_s_sheet_is_shown_but_not_changed(open_studio):
    studio = open_studio("fireworks")
    (reading,) = studio.get("/api/cards/readings")["readings"]
    view = studio.get("/api/cards/sheet", **reading)
    assert "outside this folder" in view["frozen"]
    assert len(studio.post("/api/cards/outline", **reading)["cards"]) == len(view["cards"]) > 0
    assert studio.refused("/api/cards/revise", sheet=reading["sheet"], tag="", changes=[])[0] == "missing"


def test_a_proof_gives_its_pages_and_files_and_leaves_out_what_is_unticked(open_studio):
    studio = open_studio()
    assert "no cards" in studio.post("/api/print/proof")["failure"]
    bring(studio, "one.csv", SHEET), bring(studio, "two.csv", b"Name\nBow\n")
    (studio.folder / "rules.py").write_text("class Half(Game")
    proof = studio.post("/api/print/proof", backs=False, left_out=["deck:One"])
    assert (proof["cards"], proof["pages"], len(proof["parts"]), "do not run" in proof["note"]) == (
        1,
        1,
        2,
        True,
    )

    def fetch(path, **query):
        return io.BytesIO(
            studio.http.get(f"/api/print/{path}", params={"proof": proof["proof"], **query}).content
        )

    assert fetch("pdf").read(4) == b"%PDF"
    assert Image.open(fetch("page", number=1, width=100)).width in (100, 101)
    assert "tabletop-simulator/01-two-faces.png" in zipfile.ZipFile(fetch("images")).namelist()


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference sheets are absent")
def test_the_reference_sheets_import_and_print(open_studio):
    studio = open_studio()
    for name in ("princesa_cartas2.csv", "spider_monkey.xlsx"):
        assert bring(studio, name, (REFERENCE / name).read_bytes())["failure"] == ""
    assert [part["count"] for part in studio.post("/api/print/proof")["parts"]] == [32, 111]
