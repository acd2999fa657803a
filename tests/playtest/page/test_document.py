"""What the page says of a report, and how it is written."""

import html
import re
import subprocess
import sys

import matplotlib
import pytest

from feltwork.errors import FeltworkError
from feltwork.playtest import Finding, playtest
from feltwork.playtest.answers import Answer, Chart, Datum
from feltwork.playtest.page import write_page
from feltwork.playtest.page.document import render


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.partition("<body>")[2])).split())


def test_every_finding_and_question_of_a_real_playtest_is_on_the_page():
    report = playtest("tic-tac-toe", 200, seed=1, jobs=1, executor="interpreter")
    shown = words(render(report))
    assert report.findings
    for finding in report.findings:
        assert finding.text in shown
    for answer in report._answers:
        assert answer.question in shown
    assert report.command in shown


def test_a_game_that_always_crashes_shows_its_fault_and_no_figures(write_game):
    page = render(playtest(write_game("roll // 0"), 100, seed=1, jobs=1, executor="interpreter"))
    assert "ZeroDivisionError" in words(page)
    assert "No game was played to its end" in words(page)
    assert "Key figures" not in page


def test_concerns_come_before_descriptions_with_size_interval_and_command(make_report):
    findings = [
        Finding("length", "turns", "It is short.", concern=False),
        Finding(
            "weak-card", "Imp", "Imp is weak.", 3, "see it", None, None, -0.05, -0.07, -0.03, "share won"
        ),
        Finding("faction", "Elves", "Elves lead.", seed=11, flips=True),
    ]
    shown = words(render(make_report(Answer("new", "Is it new?", findings, wants="Play on."))))
    expected = [
        "Concerns What may",
        "1 Weak card Imp Imp is weak.",
        "-5.0% -7.0% to -3.0% share won See a game see it".replace("-", "\N{MINUS SIGN}"),
        "2 Faction Elves Elves lead. ⇄ Flips",
        "seed 11",
        "How it plays",
        "It is short.",
        "With more play Play on.",
        "Repeat it feltwork playtest trial",
    ]
    places = [shown.index(part) for part in expected]
    assert places == sorted(places)


def test_an_interrupted_playtest_says_so(make_report):
    shown = words(render(make_report(interrupted=True, requested_games=5000)))
    assert "interrupted after 1,000 of 5,000 games" in shown


def test_control_characters_are_spelt_out(pages):
    page = (pages / "awkward.html").read_text(encoding="utf-8")
    assert r"bell\x07\x00\ud800\u202e" in page
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", page)


def test_every_link_has_exactly_one_target(pages):
    page = (pages / "awkward.html").read_text(encoding="utf-8")
    identities = re.findall(r' id="([^"]+)"', page)
    assert len(identities) == len(set(identities))
    assert set(re.findall(r' href="#([^"]+)"', page)) <= set(identities)


def test_the_same_report_gives_the_same_bytes_whatever_matplotlibs_settings(make_report):
    chart = Chart("line", "Course", [Datum("1", 0.2, 0.1, 0.3), Datum("2", 0.4, 0.3, 0.5)])
    report = make_report(Answer("course", "How does it go?", charts=[chart]))
    first = render(report)
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30, "svg.fonttype": "path"}):
        assert render(report) == first
        assert matplotlib.rcParams["font.size"] == 30


def test_a_page_replaces_the_last_and_leaves_nothing_beside_it(make_report, tmp_path):
    (tmp_path / "report.html").write_text("old")
    write_page(make_report(), tmp_path / "report.html")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [render(make_report()).encode()]


@pytest.mark.parametrize("name", ["folder", "missing/report.html"])
def test_a_path_that_cannot_be_written_is_named(make_report, tmp_path, name):
    (tmp_path / "folder").mkdir()
    with pytest.raises(FeltworkError, match=f"{name} cannot be written"):
        write_page(make_report(), tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, feltwork.playtest.page; print({'matplotlib', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
