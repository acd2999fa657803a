import difflib
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork.formats.tables import TableError, blank, edited, parse_table_file

ODD = '''\
# Written by hand.
format = "feltwork table"
version = 1
faces.plain.size = 3

[things]
a = { kind = "group", at = [1, 2] } # on a
b.kind = "card" # on b
b.in = 'a'

# Above c.
  [ things . "c" ]
  kind   =   "deck" # on c
  name = """two
[lines] # and no comment"""
  tags = [
    "x", # on c's tag
  ]

[things.d]
# Inside d.
kind = "die"

[things.c.properties]
cost = 1

[[faces.trick.parts]]
text = "one"
[[faces.trick.parts.runs]]
bold = true

# Above the second part.
[[faces.trick.parts]]
text = "two"
# The end.'''
COMMENTS = {
    "a": ["# on a"],
    "b": ["# on b"],
    "c": ["# Above c.", "# on c\n", "# on c's"],
    "d": ["# Inside d."],
}


def setting(*path, to):
    return {"op": "set", "path": path, "value": to}


def changes(text, *edits):
    lines = difflib.ndiff(text.splitlines(), edited(text, edits).text.splitlines())
    return [line for line in lines if line[0] in "+-"]


def test_things_are_added_under_fresh_keys_without_their_defaults():
    die = {"op": "add", "kind": "die", "values": {"sides": 6, "at": [1.0, 2.3456], "properties": {"a b": 1}}}
    text, keys = edited(
        blank('My "game"'), [die, die, {"op": "add", "kind": "coin", "values": {"name": "1 Sou"}}]
    )
    assert keys == ["die", "die_2", "sou"]
    assert '\n\n[things.die_2]\nkind = "die"\nat = [1, 2.35]\nproperties."a b" = 1\n\n' in text
    assert parse_table_file(text).name == 'My "game"'


def test_an_edit_changes_only_its_own_lines(skate_text):
    assert changes(skate_text, setting("things", "discards", "at", to=[5, 6])) == [
        "- at = [80, 0] # Beside the deck.",
        "+ at = [5, 6] # Beside the deck.",
    ]
    assert changes(skate_text, setting("things", "medals", "count", to=1)) == ["- count = 3"]
    assert changes(skate_text, setting("things", "park", "points", 6, to=[9, 9])) == ["+     [9, 9],"]
    assert changes(skate_text, setting("things", "wild", "properties", "points", to=None)) == [
        "- properties.points = 5"
    ]
    face = parse_table_file(skate_text).faces["trick"]
    face["parts"][1]["size"] = 9
    assert changes(skate_text, setting("faces", "trick", to=face)) == ["+ size = 9"]


def test_line_endings_and_a_byte_order_mark_survive(skate_text):
    edits = [{"op": "clone", "key": "park"}, setting("things", "park", "points", 0, 0, to=7)]
    saved = "\ufeff" + skate_text.replace("\n", "\r\n")
    assert edited(saved, edits).text == "\ufeff" + edited(skate_text, edits).text.replace("\n", "\r\n")


def test_removing_takes_what_is_inside_and_undoes_adding(skate_text):
    edits = [{"op": "remove", "key": key} for key in ("deck", "wild")]
    text = edited(skate_text, edits).text
    assert "wild" not in text
    assert 'name = "Skate Park"\n\n[things.discards]' in text
    assert edited(ODD, [{"op": "add", "kind": "coin"}, {"op": "remove", "key": "coin"}]).text == ODD


def test_a_moved_thing_stays_where_it_lies(skate_text):
    edits = [{"op": "move", "key": "die", "into": "discards"}, {"op": "move", "key": "cone", "into": ""}]
    table = parse_table_file(edited(skate_text, edits).text)
    assert (table.things["die"].at, table.centre("die"), table.things["cone"].point) == (
        (-80, 120),
        (0, 120),
        None,
    )


def test_a_clone_is_deep_and_a_renaming_is_followed(skate_text):
    text, keys = edited(
        skate_text,
        [
            {"op": "clone", "key": "ann"},
            {"op": "rename", "key": "ann_2", "to": "cat"},
            {"op": "rename", "section": "faces", "key": "trick", "to": "plain"},
        ],
    )
    table = parse_table_file(text)
    assert keys == ["ann_2", "cat", "plain"]
    assert (table.children("cat"), table.things["deck"].face) == (("cat_hand", "energy_2"), "plain")
    assert "# The title.\n[[faces.plain.parts]]" in text


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"op": "remove", "key": "dek"}, "Did you mean 'deck'"),
        ({"op": "move", "key": "supply", "into": "die"}, "its own part"),
        ({"op": "rename", "key": "ann", "to": "bob"}, "already a thing"),
        ({"op": "rename", "key": "ann", "to": "a]\n[b"}, "cannot be a key"),
        ({"op": "explode"}, "is not valid"),
        (setting("version", to=2), "cannot be edited"),
        (setting("things", "die", "sides", to=0), "things.die.sides: must be"),
        (setting("things", "die", "kind", "x", to=0), "no table or list"),
        (setting("name", to="\ud800"), "half of a character|not valid"),
    ],
)
def test_a_bad_edit_is_refused(skate_text, edit, message):
    with pytest.raises(TableError, match=message):
        edited(skate_text, [edit])


KEYS = st.sampled_from(["a", "b", "c", "d", "e", "a_2"])
NAMES = st.sampled_from(["parts", "runs", "text", "size", "a.b"])
SCALARS = st.integers(0, 2) | st.booleans() | st.text('a"\\\n#\x1b\x7fé]', max_size=3)
TABLES = st.dictionaries(
    NAMES, SCALARS | st.lists(st.dictionaries(NAMES, SCALARS, max_size=1), max_size=2), max_size=2
)
VALUES = st.none() | SCALARS | TABLES | st.lists(TABLES, max_size=3) | st.lists(SCALARS, max_size=2)
STEPS = st.sampled_from(
    [(), ("size",), ("parts",), *(("parts", n) for n in range(3)), ("parts", 0, "runs", 0)]
)
EDITS = st.one_of(
    st.builds(
        lambda key, kind: {"op": "add", "kind": kind, "key": key}, KEYS, st.sampled_from(["hand", "coin"])
    ),
    st.builds(lambda op, key: {"op": op, "key": key}, st.sampled_from(["remove", "clone"]), KEYS),
    st.builds(lambda key, into: {"op": "move", "key": key, "into": into}, KEYS, KEYS | st.just("")),
    st.builds(lambda key, to: {"op": "rename", "key": key, "to": to}, KEYS, KEYS),
    st.builds(lambda key, name, to: setting("things", key, "properties", name, to=to), KEYS, NAMES, SCALARS),
    st.builds(
        lambda key, name, to: setting("things", key, name, to=to),
        KEYS,
        st.sampled_from(["name", "tags", "in"]),
        VALUES,
    ),
)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(EDITS, min_size=1, max_size=6))
def test_any_edits_keep_the_file_valid_and_the_comments_of_other_things(edits):
    text, made, touched = ODD, [], set()
    for edit in edits:
        try:
            text = edited(text, [edit]).text
        except TableError as error:
            assert "The line is" not in str(error)  # noqa: PT017
            continue
        made.append(edit)
        if edit["op"] in ("remove", "rename", "set"):
            touched.add(edit.get("key") or edit["path"][1])
    things = parse_table_file(text).things
    touched |= COMMENTS.keys() - things.keys()
    if any(edit["op"] == "remove" for edit in made) and any(edit["op"] != "remove" for edit in made):
        touched |= COMMENTS.keys()  # A key may have gone with its parent, and been used again.
    assert all(comment in text for key in COMMENTS.keys() - touched for comment in COMMENTS[key])
    assert text.startswith("# Written by hand.")
    assert text.endswith('# Above the second part.\n[[faces.trick.parts]]\ntext = "two"\n# The end.')
    assert len(parse_table_file(edited(ODD, made).text).things) == len(things)


def put(data, path, value):
    """What setting a value means, on plain data. Raises if the path leads nowhere."""
    for key in path[:-1]:
        if value is None and isinstance(data, dict) and key not in data:
            return
        data = data.setdefault(key, {}) if isinstance(key, str) else data[key]
    if isinstance(path[-1], int):
        assert isinstance(data, list)
        assert path[-1] <= len(data)
        data[path[-1] : path[-1] + 1] = [] if value is None else [value]
    elif value is None:
        data.pop(path[-1], None)
    else:
        data[path[-1]] = value


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(["trick", "plain", "new"]), STEPS, VALUES), min_size=1, max_size=4))
def test_a_face_holds_just_what_was_set(settings_):
    edits, text = [], ODD
    for face, steps, value in settings_:
        edit, expected = setting("faces", face, *steps, to=value), tomllib.loads(text)
        try:
            text = edited(text, [edit]).text
        except TableError as error:
            assert "line" not in str(error)  # noqa: PT017
            continue
        edits.append(edit)
        if value is not None or tomllib.loads(text) != expected:
            put(expected, edit["path"], value)
        assert parse_table_file(text).faces == expected.get("faces", {})
    assert parse_table_file(edited(ODD, edits).text) == parse_table_file(text)


HEAD = 'format = "feltwork table"\nversion = 1\n\n'
ANN = '# Goes first.\n[things.ann]\nkind = "player" # red\n\n[things.ann.properties]\nage = 9\n'
BOB = '[things.bob]\nkind = "player"\n'


@pytest.mark.parametrize(
    ("lead", "ann", "between", "bob"),
    [
        ("", ANN, "", BOB),
        ("", ANN, '\n[things.die]\nkind = "die"\n\n', BOB),
        (
            "[things]\n",
            'ann = { kind = "player" } # red\n',
            "",
            '# Last.\nbob.kind = "player"\nbob.team = "b"\n',
        ),
    ],
)
def test_players_change_places_with_their_comments(lead, ann, between, bob):
    swap = [{"op": "swap", "key": "ann", "other": "bob"}]
    before, after = (HEAD + lead + one + between + two for one, two in ((ann, bob), (bob, ann)))
    assert edited(before, swap).text == after
    assert edited(after, swap).text == before


@pytest.mark.parametrize(("key", "other"), [("a", "d"), ("c", "d")])
def test_things_that_are_scattered_or_written_differently_do_not_change_places(key, other):
    with pytest.raises(TableError, match="Reorder them in a text editor"):
        edited(ODD, [{"op": "swap", "key": key, "other": other}])


def test_a_missing_quote_is_called_that():
    with pytest.raises(TableError, match="line 5: a closing quote is missing"):
        edited(HEAD + '[things.die]\nkind = "die\n', [])
