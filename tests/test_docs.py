"""The examples in the README, the manual and the docstrings all work.

A page's blocks run in order, in an empty folder. A comment on the line before a block changes that:
`<!-- file: NAME -->` writes it to a file, `<!-- fails -->` expects a plain error, and
`<!-- not run -->` skips it. Lines below a command must be what it prints, with `...` for any text.
"""

import contextlib
import doctest
import importlib
import io
import os
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import pytest

from feltwork.cli import main
from feltwork.errors import FeltworkError

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), ROOT / "examples" / "README.md"]
DOCTESTED = [
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "src").rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]

BLOCK = re.compile(
    r"^(?: *<!-- *(?P<marker>[^\n]*?) *-->\n+)?"
    r" *(?P<fence>```+)(?P<language>\w*)[^\n]*\n(?P<text>.*?)^ *(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"^\$ ((?:.*\| *)?(?:feltwork|scripts/run)\b.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


class Block(NamedTuple):
    line: int
    language: str
    marker: str
    text: str

    @property
    def is_program(self):
        return self.language == "python" and self.marker in ("", "fails")


def blocks_of(text):
    return [
        Block(
            text.count("\n", 0, found.start("text")) + 1,
            found["language"],
            found["marker"] or "",
            textwrap.dedent(found["text"]),
        )
        for found in BLOCK.finditer(text)
    ]


def module_of(blocks):
    """A module for a page's Python, with a file for the compiler to read. Lines keep their numbers."""
    source = ""
    for block in blocks:
        if block.is_program:
            source += "\n" * (block.line - 1 - source.count("\n")) + block.text
    module = ModuleType("page_examples")
    module.__file__ = str(Path("page_examples.py").resolve())
    Path(module.__file__).write_text(source, encoding="utf-8")
    return module


def run_python(block, module):
    code = compile("\n" * (block.line - 1) + block.text, module.__file__, "exec")
    if block.marker == "fails":
        with pytest.raises(FeltworkError):
            exec(code, vars(module))
    else:
        exec(code, vars(module))


def in_a_shell(line):
    done = subprocess.run(
        f'feltwork() {{ "$PYTHON" -P -m feltwork "$@"; }}; {line}',
        shell=True,
        env={**os.environ, "PYTHON": sys.executable},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )
    return done.returncode, done.stdout, done.stderr


def in_this_process(line):
    """This saves starting Python and the compiler, which takes longer than most examples."""
    if re.search(r"[|<>&;$*~`]", line):
        return in_a_shell(line)
    with (
        pytest.MonkeyPatch.context() as patch,
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()) as err,
    ):
        patch.setattr(sys, "stdin", io.StringIO())
        # The command finds rules without the help that the page's own imports need.
        patch.setattr(sys, "path", [folder for folder in sys.path if folder != str(Path.cwd())])
        return main(shlex.split(line, comments=True)[1:]), out.getvalue(), err.getvalue()


def is_quoted(printed, quoted):
    return doctest.OutputChecker().check_output(
        quoted, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    )


def run_commands(block, run):
    for line, quoted in COMMAND.findall(block.text.replace("\\\n", "")):
        status, out, err = run(line.replace("scripts/run", "feltwork"))
        expected = (1, 2) if block.marker == "fails" else (0,)
        assert status in expected, f"line {block.line}: {line}\n{out}{err}"
        assert "Traceback" not in err, f"line {block.line}: {line}\n{err}"
        assert not quoted or is_quoted(out or err, quoted), f"line {block.line}: {line}\n{out or err}"


def run_page(text, monkeypatch, run=in_this_process):
    blocks = blocks_of(text)
    module = module_of(blocks)
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.syspath_prepend(Path.cwd())
    for block in blocks:
        assert re.fullmatch(r"|fails|not run|file: \S+", block.marker), f"line {block.line}: unknown marker"
        if block.marker.startswith("file: "):
            path = Path(block.marker.removeprefix("file: "))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block.text, encoding="utf-8")
            importlib.invalidate_caches()
        elif block.is_program:
            run_python(block, module)
        elif block.language == "console" and block.marker != "not run":
            run_commands(block, run)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory. What a page imports from it is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    for path in tmp_path.glob("*.py"):
        if getattr(sys.modules.get(path.stem), "__file__", None) == str(path):
            del sys.modules[path.stem]


def name_of(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_examples_run(page, folder, monkeypatch, sample):
    text = page.read_text(encoding="utf-8")
    assert "```" not in BLOCK.sub("", text), "a block is not closed"
    run = in_a_shell if page.name == "README.md" else sample(in_this_process, in_a_shell)
    run_page(text, monkeypatch, run)


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:\s]*)#?([^):\s]*)\)", prose_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page_once():
    listed = re.findall(r"^\| \[.*?\]\((.*?)\)", prose_of(PAGES[0]), re.MULTILINE)
    assert sorted(ROOT / file for file in listed) == sorted(PAGES[1:])


def test_the_page_of_commands_has_every_flag_and_no_other():
    rows = re.findall(r"^\| \[?`([a-z]+)`(.*)", prose_of(ROOT / "docs" / "commands.md"), re.MULTILINE)
    listed = {(command, flag) for command, rest in rows for flag in re.findall(r"`(--[\w-]+)`", rest)}
    pinned = (ROOT / "docs" / "interface.txt").read_text(encoding="utf-8")
    assert listed == set(re.findall(r"^command feltwork (\w+) (--[\w-]+)$", pinned, re.MULTILINE)) != set()


@pytest.mark.parametrize(
    "text",
    [
        "```python\nassert 1 == 2\n```",
        "```console\n$ feltwork playtest no-such-game\n```",
        "```console\n$ feltwork --version\nfeltwork 0.0...\n```",
        "<!-- fails -->\n```console\n$ feltwork --help\n```",
    ],
)
def test_a_wrong_example_is_noticed(text, folder, monkeypatch):
    with pytest.raises(AssertionError):
        run_page(text, monkeypatch)


@pytest.mark.parametrize("name", DOCTESTED)
def test_docstring_examples_hold(name, folder):
    failed, attempted = doctest.testmod(importlib.import_module(name), optionflags=doctest.ELLIPSIS)
    assert attempted
    assert not failed
