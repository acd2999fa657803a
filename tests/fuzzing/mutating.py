"""Seeded damage to a sample: to its bytes, its words, its data, or a part of its archive."""

import io
import json
import re
import tomllib
import zipfile

import tomlkit

NUMBERS = [
    *(
        0,
        1,
        -1,
        2,
        3,
        26,
        53,
        63,
        100,
        1000,
        10**4,
        10**6,
        10**9,
        2**31,
        2**63,
        -(2**63) - 1,
        10**40,
        10**400,
    ),
    *(0.5, -0.0, 1e-320, 1e308, float("inf"), float("nan")),
]
WORDS = [
    *(
        "",
        " ",
        "\0",
        "\n",
        "\r",
        "\x1b[2J",
        "\ufeff",
        "\u2028",
        "\ud800",
        "²",
        "٣",
        "ß",
        "İ",
        "🂡",
        "9" * 5000,
    ),
    *(
        "none",
        "?",
        "pass",
        "resign",
        "__class__",
        "_",
        "is",
        "@",
        "{",
        "{0}",
        "%s",
        "\\",
        "'",
        '"',
        "x" * 300,
    ),
]
VALUES = [*NUMBERS, *WORDS, None, True, False, [], {}, [[]], [None], [0], [0, 0], [""], {"": 0}, {"0": {}}]

_TOKEN = re.compile(rb"[A-Za-z_]+|[0-9]+(?:\.[0-9]+)?|\s+|.", re.DOTALL)


def mutated(random, sample, others):
    """One to three changes. `others` are the reader's samples, which lend their words and values."""
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        change = _in_archive if sample.startswith(b"PK") else random.choice([_as_data, _as_words])
        if random.random() < 0.15:
            change = _as_bytes
        sample = change(random, sample, random.choice(others))
    return sample


def _encoded(value):
    return str(value).encode(errors="surrogatepass")


def _as_bytes(random, sample, other):
    at = random.randrange(len(sample) + 1)
    end = at + random.choice([0, 1, 1, 4, 40, len(sample)])
    return sample[:at] + random.choice([b"", b"\xff" * 4, random.randbytes(1), other[at:end]]) + sample[end:]


def _as_words(random, sample, other):
    tokens = _TOKEN.findall(sample) or [b""]
    numeric = [place for place, token in enumerate(tokens) if token[:1].isdigit()]
    at, choice = random.randrange(len(tokens)), random.random()
    run = slice(at, at + random.choice([1, 1, 2, 3, 6, 20]))
    if choice < 0.3 and numeric:
        tokens[random.choice(numeric)] = _encoded(random.choice([*NUMBERS, "9" * 5000, "²", "1e999999999"]))
    elif choice < 0.5:
        tokens[at] = _encoded(random.choice(WORDS)) + tokens[at] * random.randrange(2)
    elif choice < 0.75:
        lent = _TOKEN.findall(other) or [b""]
        first = random.randrange(len(lent))
        tokens[at : at + random.randrange(2)] = lent[first : first + run.stop - at]
    elif choice < 0.87:
        del tokens[run]
    else:
        # Repetition finds deep nesting, and costs that grow faster than the input.
        piece = b"".join(tokens[run])
        tokens[run] = [piece * min(random.choice([2, 2, 70, 4000]), 2 + 50_000 // (1 + len(piece)))]
    return b"".join(tokens)


def _loaded(sample):
    """A sample's data and the way to write it again, if it is JSON or TOML."""
    for load, dump in ((json.loads, json.dumps), (tomllib.loads, tomlkit.dumps)):
        try:
            return load(sample.decode()), dump
        except (ValueError, RecursionError):
            continue
    return None, None


def _places(value):
    """Each container and key. Only a list's first few count, so that long ones do not crowd out the rest."""
    keys = (
        list(value) if isinstance(value, dict) else range(len(value))[:6] if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from _places(value[key])


def _as_data(random, sample, other):
    try:
        data, dump = _loaded(sample)
        holder, key = random.choice(places := list(_places(data)))
        lender, lent = random.choice(list(_places(_loaded(other)[0])) or places)
        choice = random.random()
        if choice < 0.5:
            holder[key] = random.choice(VALUES)
        elif choice < 0.7:
            holder[key] = lender[lent]
        elif choice < 0.8:
            del holder[key]
        elif isinstance(holder, dict):
            holder[random.choice([str(lent), random.choice(WORDS)])] = random.choice(
                [lender[lent], holder[key]]
            )
        else:
            holder += [holder[key]] * random.choice([1, 70])
        return _encoded(dump(data))
    except (IndexError, TypeError, ValueError, RecursionError):
        # It is no data, or its format cannot say this.
        return _as_words(random, sample, other)


def _in_archive(random, sample, other):
    try:
        with zipfile.ZipFile(io.BytesIO(sample)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        (name,) = random.choices(list(parts), [len(part) + 1 for part in parts.values()])
    except Exception:
        return _as_bytes(random, sample, other)
    parts[name] = _as_words(random, parts[name], parts[name])
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part)
    return packed.getvalue()
