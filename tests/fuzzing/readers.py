"""Every reader, with sound samples for it. Each function here works in an empty working directory."""

import functools
import io
import json
import random
import re
import shutil
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import feltwork
from feltwork.bots.priority_files import read_priority_file, resolve
from feltwork.bots.specs import parse_bot, split_bots
from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.loading import builtin_names
from feltwork.engine.prompts import IllegalMove
from feltwork.formats import faces, tables
from feltwork.formats.records import open_record, record_bytes
from feltwork.formats.sheets import read_sheet
from feltwork.gtp.protocol import serve
from feltwork.gtp.session import Session
from feltwork.odds.rolls import Pool, Roll, odds_of_roll
from feltwork.playtest import playtest, read_results
from feltwork.terminal.playback import summary
from feltwork.tournaments import tournament

from ..formats.sheets.conftest import Writer

GAMES = Path(feltwork.__file__).parent / "games"
SKATE = Path(__file__).parents[1] / "formats" / "tables" / "skate"
READERS = {}


class Reader(NamedTuple):
    samples: list[bytes]
    read: Callable[[bytes], object]
    place: str = ""
    """What each of its errors must name."""


def reader(make):
    """Registers a function that gives a `Reader`, or a list of them."""
    READERS[make.__name__] = lambda: made if isinstance(made := make(), list) else [made]
    return make


def _of_file(name, samples, read):
    def read_file(data):
        Path(name).write_bytes(data)
        read(Path(name))

    return Reader([each.encode() if isinstance(each, str) else each for each in samples], read_file, name)


def _of_text(samples, read):
    """As from a command line, which can hold any bytes."""
    return Reader(
        [each.encode() for each in samples], lambda data: read(data.decode(errors="surrogateescape"))
    )


def _played(match, moves):
    chance = random.Random(0)
    for _ in range(moves):
        for seat in match.next_to_play()[:1]:
            match.play_move(seat, chance.choice(match.legal_moves(seat)))
    return match


def _goes_on(match):
    """What was accepted must also be fit to show and to play."""
    json.dumps(_played(match, 1).view(0), allow_nan=False)


class _Trick(feltwork.Card):
    difficulty: int = 0
    points: float | None = None
    kind: tuple[str, ...] = ()


def _read_sheet(path):
    json.dumps(read_sheet(path.absolute()).as_json(), allow_nan=False)
    feltwork.read_cards(path.absolute(), _Trick)


@reader
def text_sheets():
    plain = (SKATE / "tricks.csv").read_text(encoding="utf-8")
    saved = 'sep=;\nTricks;;\n\nName;Qty;Points\n"A;""b""\nc";2x;1.234,5\nD;3;50%\n\n'
    return _of_file("cards.csv", [plain, saved, plain.replace(",", "\t").encode("utf-16")], _read_sheet)


@reader
def workbooks():
    write, rows = Writer(Path()), [["Name", "Copies", "Points"], ["Ollie", 2, 1.5], ["Bail", 1, 0]]
    placed = b'<row r="7"><c r="A7" t="s"><v>0</v></c><c r="B7"><f>1+1</f><v>2</v></c></row>'
    xlsx = write.xlsx(
        Notes=[["Read me"]],
        Cards=[*rows, placed],
        after='<dimension ref="A1:C7"/><mergeCells count="1"><mergeCell ref="C2:C3"/></mergeCells>',
        more={"xl/sharedStrings.xml": '<sst count="1" uniqueCount="1"><si><t>Grind</t></si></sst>'},
    )
    repeated = (
        b'<table:table-row table:number-rows-repeated="2"><table:table-cell office:value-type="string" '
        b'table:number-rows-spanned="1"><text:p>A<text:s text:c="3"/>B</text:p></table:table-cell>'
        b'<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="1"/>'
        b"</table:table-row>"
    )
    return _of_file(
        "cards.xlsx", [xlsx.read_bytes(), write.ods(Cards=[*rows, repeated]).read_bytes()], _read_sheet
    )


def _read_record(path):
    opened = open_record(path)
    json.dumps(summary(*opened), allow_nan=False)
    record_bytes(opened.match, Path("again.json"), opened.transcript.facts)
    _goes_on(opened.match)


def _record(game, suffix, **options):
    facts = {"players": ["Black", "White"], "date": "2031-12-24"}
    return record_bytes(_played(feltwork.start(game, seed=1, **options), 6), Path(f"a{suffix}"), facts)[0]


@reader
def records():
    samples = [_record(game, ".json") for game in ("pig", "liars-dice", "goofspiel", "chess")]
    samples += [_record("go", ".json", size=5), _record("rengo", ".json")]
    samples += [_record("tricks", ".json", scenario={"players": {0: {"hand": ["Ollie", "?"]}}})]
    return _of_file("game.json", samples, _read_record)


@reader
def sgf():
    own = (
        "(;GM[1]FF[4]CA[UTF-8]SZ[5:6]HA[2]KM[0.5]RU[Japanese]PB[B\\]é]DT[2031-12-24]RE[W+1.5]AB[aa:ab]AW[ee]"
        "PL[W];W[cc]C[x\\\ny](;B[dd];AE[aa];W[];B[tt]TB[bb])(;B[bc]))(;SZ[3];B[bb])"
    )
    written = [_record(game, ".sgf", size=5) for game in ("go", "drift-go")]
    return _of_file("game.sgf", [own, *written], _read_record)


@reader
def blksgf():
    own = "(;GM[Blokus Duo]CA[UTF-8];B[d9,c10,d10,e10,d11](;W[i4,h5,i5,j5,i6];B[f6,g6,e7,f7,e8])(;W[j5]))"
    return _of_file("game.blksgf", [own, "(;GM[Blokus];1[a20];2[t20,s20];3[t1];4[a1])"], _read_record)


_FENS = ["r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 12", "4k3/8/8/8/8/8/8/1R2K1R1 b - - 99 1"]


@reader
def pgn():
    own = (
        f'[Event "A \\"b\\""]\n[Round "1"]\n[SetUp "1"]\n[FEN "{_FENS[0]}"]\n\n% x\n'
        "12. exd6 {c} O-O (12... Kd7 $2 13. O-O-O) 13. bxa8=Q!? ; d\n13... Rxa8 1/2-1/2\n\n1. e4 -- *\n"
    )
    return _of_file("game.pgn", [own, _record("chess960", ".pgn")], _read_record)


@reader
def fen():
    return _of_text(_FENS, lambda text: _goes_on(feltwork.start("chess", fen=text)))


@reader
def govariants():
    grid, path = {"type": "grid", "width": 3, "height": 4}, [[1], [0, 2], [1]]
    custom = {"type": "custom", "coordinates": [[0, 0], [1, 0], [2, 0]], "adjacencyList": path}
    configs = {
        "baduk": {"komi": 6.5, "board": {"type": "circular", "rings": 2, "nodesPerRing": 4}},
        "capture": {"board": custom},
        "keima": {"board": {"type": "gridWithHoles", "bitmap": [[1, 1], [0, 1]]}},
        "cube": {"board": {"type": "cube", "faceSize": 2}},
        "drift": {"width": 3, "height": 3, "xShift": 1, "yShift": 0},
        "pyramid": {"board": grid, "weights": [1, 2, 1]},
        "parallel": {"board": grid, "num_players": 2, "collision_handling": "merge"},
        "fractional": {"board": grid, "players": [{"primaryColor": "black", "secondaryColor": "red"}] * 2},
        "sfractional": {"board": grid, "secondary_colors": ["#f00", "#00f"]},
        "rizoma": {"boards": [{"width": 3, "height": 3, "komi": 0.5}] * 2, "global_komi": 0},
        "rengo": {"subVariant": "baduk", "subVariantConfig": {"board": grid}, "teamSizes": [2, 1]},
    }
    games = [{"variant": name, "config": config, "moves": []} for name, config in configs.items()]
    games += [{"variant": "baduk", "config": {"board": grid}, "moves": [{"0": "bb"}, {"1": "pass"}]}]
    return _of_file("game.json", map(json.dumps, games), _read_record)


_DESCRIBED = {
    "tricks": 'turn = 1\n[options]\ngoal = 15\n[players.0]\nhand = ["Ollie", "?"]\n[players.1]\nscore = 3\n'
    'tags = ["a"]\nproperties = { a = 1 }\n'
    'hand = { holds = [{ card = "Ollie", copies = 1, known_to = [0] }], '
    'count = 2, rest = "discards" }\n[state]\ndeck = { top = ["Kickflip"] }',
    "go": '[options]\nsize = 3\n[state]\nboard = ["X . O", ". X .", "? ? ?"]',
}


@reader
def scenarios():
    samples = [f'version = 1\ngame = "{game}"\n{text}\n' for game, text in _DESCRIBED.items()]
    for game in ("tricks", "liars-dice", "tic-tac-toe", "goofspiel", "courtiers"):
        _played(feltwork.start(game, seed=1), 3).save_scenario("saved.toml")
        samples.append(Path("saved.toml").read_text(encoding="utf-8"))
    games = [tomllib.loads(sample)["game"] for sample in samples]

    def read(path):
        game = next((game for game in games if f'"{game}"'.encode() in path.read_bytes()), "tricks")
        _goes_on(feltwork.start(game, seed=1, scenario=path))

    return _of_file("scenario.toml", samples, read)


_FACES = """\
[faces.trick]
size = [63.5, 88]
back = "plain"
font = "serif"
colours = { flip = "#2b5a8c" }
icons = { coin = "$" }
elements = [
  { kind = "box", x = 0, y = 0, width = 63.5, height = 15, fill = "{Kind}", radius = 2, thickness = 1 },
  { kind = "text", text = "{Name} [coin]", x = 4, y = 4, width = 55, height = 9, size = 12, least_size = 6 },
  { kind = "image", image = "art/{Name}.png", x = 4, y = 18, width = 55, height = 40, when = "Points" },
  { kind = "line", x = 4, y = 60, width = 9, height = -1, rotation = 30, stroke = "red" },
]
[faces.plain]
background = "blue"
"""


@reader
def table_files():
    shutil.copy(SKATE / "tricks.csv", ".")
    things = (SKATE / "table.toml").read_text(encoding="utf-8").partition("[faces")[0]
    boards = (
        'format = "feltwork table"\nversion = 1\n[things.a]\nkind = "board"\ngrid = [2, 3]\nsize = [90, 90]\n'
        '[things.b]\nkind = "board"\npattern = "hexagonal:2"\n[things.c]\nkind = "die"\nsides = 8\n'
        '[things.d]\nkind = "card"\nsize = "mini"\ncopies = 2\nproperties.a = 0.5\n'
    )

    def read(path):
        json.dumps(feltwork.start(tables.prototype(path.absolute()), seed=1).view(None), allow_nan=False)

    # An error may lie in the sheet that it names.
    return _of_file("table.toml", [things + _FACES, boards], read)._replace(place="")


@reader
def card_faces():
    card = faces.CardText("Ollie", {"Kind": "Flip", "Points": "2"})

    def read(data):
        try:
            written = json.loads(data)
        except (ValueError, RecursionError):
            return
        faces.to_svg(faces.lay_out(faces.read_face(written), card, Path()))

    return Reader([json.dumps(tomllib.loads(_FACES)["faces"]["trick"]).encode()], read)


@reader
def priority_lists():
    kingdom = Configuration(feltwork.find_rules("kingdom"))
    samples = [path.read_bytes() for path in sorted((GAMES / "kingdom" / "strategies").iterdir())]
    samples += [
        "priorities 1\n[Buy]\nShire if my Shire + 2 >= turn - rival's hand and Shire in hand < 3\nany\n"
    ]
    return _of_file("list.txt", samples, lambda path: resolve([read_priority_file(path)], kingdom))


@reader
def shapes():
    samples = ["grid:3x4 + cube:2", "torus:3", "holes:xxx/x.x", "hexagonal:2", "circular:2x4", "sierpinski:1"]
    samples += ["sunflower:1", "trihexagonal:3", "polygonal:2", '{"type": "cube", "faceSize": 2}']
    samples += ['{"coordinates": [[0, 0], [1, 0.5], [2, 0]], "neighbours": [[1], [0, 2], [1]]}']
    return _of_text(samples, feltwork.Shape.parse)


@reader
def dice():
    def read(text):
        # The studio's route holds it to this length, in valid Unicode.
        typed = text.encode(errors="replace").decode()[:200]
        odds_of_roll(Roll(pool=Pool(typed=typed), how="at least", number=3))

    return _of_text(["3d6+2", "4d6kh3 - d%", "2d{0,1,-2}kl1 + 4dF"], read)


@reader
def gtp():
    go = (
        "1 boardsize 5\nkomi 0.5\nfixed_handicap 2\nclear_board\nset_free_handicap a1 b2\nplay w c3 # x\n"
        "time_settings 60 5 1\ntime_left b 9 0\ngenmove b\nundo\nshowboard\nfinal_score\nset_random_seed 3\n"
        "final_status_list alive\nknown_command name\nloadsgf game.sgf 2\n"
        "clear_board\nplace_free_handicap 2\n"
    )
    blokus = "set_game Blokus Duo\nplay b e10,d10\nundo\nfinal_score\n"
    Path("game.sgf").write_text("(;SZ[5];B[aa];W[bb])", encoding="utf-8")

    def read(data):
        match = feltwork.start("blokus", seed=1) if b"Duo" in data else feltwork.start("go", seed=1, size=5)
        session, replies = Session(match, "random", lambda text: None), io.BytesIO()
        try:
            serve(session.run, io.BytesIO(b"\n".join(data.split(b"\n")[:40])), replies)
        finally:
            session.close()
        failures = re.findall(rb"internal error.*", replies.getvalue())
        assert not failures, failures

    return Reader([go.encode(), go.encode(), blokus.encode()], read)


def _of_folder(names, read):
    """Readers of a copy of the folder `sound`, each of which replaces one of its files."""

    def read_with(name, data):
        shutil.rmtree("out", ignore_errors=True)
        shutil.copytree("sound", "out")
        Path("out", name).write_bytes(data)
        read()

    samples = {name: Path("sound", name).read_bytes() for name in names}
    return [Reader([data], functools.partial(read_with, name), "out") for name, data in samples.items()]


@reader
def results():
    run = functools.partial(playtest, "kuhn-poker", 4, jobs=1, executor="interpreter", effort=0)
    run(seed=1, out="sound")

    def read():
        stored = read_results("out")
        for row in stored.table.to_pylist()[:1]:
            stored.match(row)

    return _of_folder(["run.json", "report.json", "games/0000000000000.parquet"], read)


@reader
def tournaments():
    run = functools.partial(
        tournament, "kuhn-poker", "random,random", 4, jobs=1, executor="interpreter", keep_records=0
    )
    run(seed=1, out="sound")
    return _of_folder(["tournament.json", "games.log"], lambda: run(out="out"))


@reader
def options():
    """Each option of each built-in game, as `--set` gives it, starting from its default."""

    def read(rules, name, text):
        _goes_on(feltwork.Match(Configuration(rules, {name: text}), 1))

    found = []
    for rules in map(feltwork.find_rules, builtin_names()):
        for name, declared in rules._options.items():
            values = map(stored_option, [declared.default, *declared.suggestions[:2]])
            samples = [value if isinstance(value, str) else json.dumps(value) for value in values]
            found.append(_of_text(samples, functools.partial(read, rules, name)))
    return found


@reader
def bot_names():
    rules = feltwork.find_rules("pig")
    samples = ["mcts:100:rave=3:threads=2,alphabeta:0.5s", "best:2s,level:3,greedy:4", "hold:20,random"]
    samples += ["gtp:engine --sizes '9,13',mine.py:Bot,lists/a.txt"]
    # A name is only read. No engine or file is run until its bot is asked for a move.
    return _of_text(samples, lambda text: [parse_bot(name, rules) for name in split_bots(text)])


@reader
def moves():
    def read(match, text):
        try:
            match.play_move(match.next_to_play()[0], text)
        except IllegalMove:
            return
        match.undo()

    games = [
        "go",
        "chess",
        "blokus",
        "liars-dice",
        "fireworks",
        "kingdom",
        "connect-four",
        "hearts",
        "rizoma",
    ]
    matches = [feltwork.start(game, seed=1) for game in games]
    return [
        _of_text(match.legal_moves(match.next_to_play()[0])[-3:], functools.partial(read, match))
        for match in matches
    ]
