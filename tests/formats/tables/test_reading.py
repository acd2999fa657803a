import pytest

from feltwork.formats.tables import TableError, parse_table_file, read_table_file
from feltwork.formats.tables.limits import MOST_BYTES


def test_things_have_their_defaults_and_know_their_places(skate):
    table = read_table_file(skate)
    assert table.children("supply") == ("die", "weather", "medals")
    assert (table.centre("die"), table.owner("energy"), table.owner("die")) == ((0, 120), "ann", None)
    assert table.things["die"].labels == (1, 2, 3, 4, 5, 6)
    assert [table.things[key].audience for key in ("deck", "ann_hand", "hand_2")] == [
        "nobody",
        "owner",
        "everyone",
    ]
    assert (table.printed("wild").back, table.printed("wild").millimetres) == ("Skate", (63.5, 88.9))
    assert table.things["park"].shape.links[1] == (0, 2, 3)
    assert table.faces["trick"]["parts"][1] == {"text": "Points"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_read_alike_however_they_are_saved(skate_text, encoding):
    text = skate_text.replace("Wild", "Würfel")
    assert parse_table_file(text.replace("\n", "\r\n").encode(encoding)) == parse_table_file(text)


@pytest.mark.parametrize(
    ("things", "message"),
    [
        ('[things.a]\nkind = "dek"', "line 4, things.a.kind: there is no kind 'dek'. Did you mean 'deck'"),
        ("[things.a]\nname = 'x'", "line 3, things.a: needs a kind"),
        ("[things.a]\nkind = [1]", "line 4, things.a.kind: there is no kind"),
        ('[things.a]\nkind = "deck"\nshet = "x"', "line 5, things.a.shet: .* Did you mean 'sheet'"),
        ('[thing.a]\nkind = "deck"', "line 3, thing: .* Did you mean 'things'"),
        ('[things.a]\nkind = "die"\nsides = "6"', "line 5, things.a.sides: must be a number"),
        ('[things.a]\nkind = "die"\nat = [1, nan]', r"line 5, things.a.at: must be \[x, y\]"),
        ('[things.a]\nkind = "card"\ncopies = true', "line 5, things.a.copies: .* not true"),
        ('[things.a]\nkind = "card"\nface = "x"', "line 5, things.a.face: there is no face"),
        ('[things.a]\nkind = "deck"\nsheet = "../a.csv"', "line 5, things.a.sheet: must be a path inside"),
        ('[things.a]\nkind = "card"\nback = "/a.png"', "line 5, things.a.back: must be text or a path"),
        ('[things.a]\nkind = "counter"\nminimum = 1', "line 3, things.a.value: is 0, below"),
        ('[things.a]\nkind = "board"\npattern = "hexagnal"', "line 5, things.a.pattern: .*'hexagonal'"),
        ('[things.a]\nkind = "board"\ngrid = [99, 2]', "line 5, things.a.grid"),
        ('[things.a]\nkind = "board"\nlinks = [[0, 1]]', "line 5, things.a.links"),
        ('[things."a b"]\nkind = "coin"', "line 3, things.'a b': cannot be a key"),
        (
            '[things]\na = {kind = "coin", in = "b"}\nb = {kind = "coin", in = "a"}',
            "line 4, .*a is in b is in a",
        ),
        ('[things]\ndeck.kind = "deck"\na.kind = "coin"\na.in = "dec"', "line 6, things.a.in: .*'deck'"),
        ('[things]\nb.kind = "board"\na = {kind = "token", in = "b", point = "z9"}', "b has no point 'z9'"),
        ('[things]\nb.kind = "deck"\na = {kind = "player", in = "b"}', "a player can be in a group"),
        ("[things.a]\nkind = deck", "line 4: invalid value.*Text goes in quotes"),
        ("[things.a]\n[things.a]", "line 4: this key is given twice"),
        ("<<<<<<< HEAD", "line 3: .*Finish the merge"),
        ("[things]\na = {kind = 'card', copies = 99999}\nb = {kind = 'card', copies = 2}", "100,000 cards"),
        pytest.param("a = " + "[" * 5000, "nested more than 16", id="deep array"),
        pytest.param("a." * 5000 + "a = 1", "line 3: the key is nested", id="long key"),
        pytest.param("[faces.a]\n" + "a." * 20 + "a = 1", "line 4, faces.a.* nested", id="deep face"),
        pytest.param("a = " + "9" * 5000, "too many digits", id="long number"),
        pytest.param("#" * MOST_BYTES, "larger than 4 MB", id="large"),
        pytest.param(
            "[things]\nt0.kind = 'group'\n"
            + "".join(f"t{n + 1} = {{kind = 'group', in = 't{n}'}}\n" for n in range(17)),
            "line 20, things.t16.in: .* at most 16 deep",
            id="deep things",
        ),
    ],
)
def test_a_fault_is_named_with_its_place(file_of, things, message):
    with pytest.raises(TableError, match=f"^table.toml.*{message}"):
        parse_table_file(file_of(things))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "starts with the line format"),
        (b'format = "feltwork table"\nversion = 2\nnew = 1', "line 2, version: is 2, .* Upgrade"),
        (b'format = "feltwork table"\nname = "\xe9"', "line 2: this is not UTF-8"),
    ],
)
def test_other_files_are_refused(content, message):
    with pytest.raises(TableError, match=message):
        parse_table_file(content)


def test_a_sheet_must_be_in_the_folder(skate):
    moved = (skate / "tricks.csv").rename(skate / "trick.csv")
    with pytest.raises(
        TableError, match=r"line 8, things\.deck\.sheet: .* Did you mean 'trick\.csv'"
    ) as caught:
        read_table_file(skate)
    assert caught.value.line == 8
    (skate / "tricks.csv").symlink_to(moved.rename(skate.parent / "outside.csv"))
    with pytest.raises(TableError, match="leads out of the game's folder"):
        read_table_file(skate)
