"""One LLVM module: its functions, its constants, and the meaning of its status codes."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from feltwork.native import context as at
from feltwork.native.back import inlining
from feltwork.native.back.function import FunctionWriter, result_type
from feltwork.native.back.writer import BUFFERS, OF_BUFFERS, ZERO
from feltwork.native.hints import RANGE
from feltwork.native.inference import in_places
from feltwork.native.ir import Function
from feltwork.native.layout import Layout, list_header, member_numbers, words
from feltwork.native.memory import float_bits
from feltwork.native.problems import Failure, Limit, Site
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    STR,
    TEXT,
    Enum,
    List,
    Mixed,
    Object,
    Optional,
    Tuple,
    Type,
    is_reference,
)

_LARGEST_EMBEDDED = 512
"""In words. Tables of numbers up to this size go into the code, where the optimiser can read them."""


class Pooled(NamedTuple):
    """An entry in the table of constants: a value, or with `prototype`, what new objects are copied from."""

    value: Any
    type: Type
    prototype: bool = False


class Pointer(NamedTuple):
    """So many bytes past what an entry in the table of constants points to."""

    entry: int
    offset: int = 0


class Module:
    def __init__(self, layout: Layout, entries: dict[str, Function]) -> None:
        self.layout = layout
        self.inlining = inlining.plan(entries.values(), is_tailored=bool(layout.pins))
        self.pool: list[Pooled] = []
        self.failures: list[Failure | None] = [None, *Limit]
        self.sites: dict[Site | None, int] = {None: 0}
        self.declarations: dict[str, None] = {}
        self._pooled: dict[Hashable, int] = {}
        self._embedded: dict[str, str] = {}
        self._names: dict[Function, str] = {}
        self._tags: dict[str, int] = {}
        self._ranges: dict[tuple[int, int], int] = {}
        self._catches: list[Any] = []
        parts = [self._entry(name, function) for name, function in entries.items()]
        written = 0
        while written < len(self._names):
            for function in list(self._names)[written:]:
                parts.append(FunctionWriter(self, function).write())
                written += 1
        parts += [self._catcher(number, classes) for number, classes in enumerate(self._catches)]
        tables = [
            f"{name} = private unnamed_addr constant {body.replace('@self', name)}"
            for body, name in self._embedded.items()
        ]
        self.definitions = parts
        self.shared = "\n".join([*tables, *self.declarations, *self._metadata()])
        self.text = "\n".join([*parts, self.shared])

    def name_of(self, function: Function) -> str:
        if function not in self._names:
            plain = "".join(
                letter if letter.isascii() and letter.isalnum() else "_" for letter in function.name
            )
            self._names[function] = f"@f{len(self._names)}.{plain}"
        return self._names[function]

    def _entry(self, name: str, function: Function) -> str:
        """Hosts and ports pass arguments in a block of words, and get the result in the same block."""
        lines = [f"define i32 @{name}(ptr %context, ptr %block) {{"]
        lines += [
            f"%driver.at = getelementptr i8, ptr %context, i64 {at.DRIVER}",
            "%driver = load ptr, ptr %driver.at",
        ]
        arguments = ["ptr %context", "ptr %driver"]
        for place, kind in enumerate(kind for each in function.parameters[1:] for kind in words(each.type)):
            lines += [
                f"%in{place}.at = getelementptr i64, ptr %block, i64 {place}",
                f"%in{place} = load {kind}, ptr %in{place}.at",
            ]
            arguments.append(f"{kind} %in{place}")
        returned = result_type(function)
        lines.append(f"%all = call fastcc {returned} {self.name_of(function)}({', '.join(arguments)})")
        for place, kind in enumerate(words(function.result or INT)):
            lines += [f"%out{place} = extractvalue {returned} %all, {place + 1}"]
            lines += [
                f"%out{place}.at = getelementptr i64, ptr %block, i64 {place}",
                f"store i64 0, ptr %out{place}.at",
            ]
            lines += [f"store {kind} %out{place}, ptr %out{place}.at"]
        return "\n".join([*lines, f"%status = extractvalue {returned} %all, 0", "ret i32 %status", "}"])

    # Statuses

    def status(self, failure: Failure, site: Site | None) -> int:
        if failure not in self.failures:
            self.failures.append(failure)
        # Memory can run out almost anywhere, and where says nothing.
        site = None if failure is Limit.MEMORY else site
        number = self.sites.setdefault(site, len(self.sites))
        return self.failures.index(failure) | number << at.FAILURE_BITS

    def meaning(self, status: int) -> tuple[Failure, Site | None]:
        failure = self.failures[status & (1 << at.FAILURE_BITS) - 1]
        assert failure is not None
        return failure, list(self.sites)[status >> at.FAILURE_BITS]

    def catcher(self, classes: Any) -> str:
        """A function that says whether an `except` catches a status. It is written last of all."""
        self._catches.append(classes)
        return f"@catches{len(self._catches) - 1}"

    def _catcher(self, number: int, classes: Any) -> str:
        caught = [
            code
            for code, each in enumerate(self.failures)
            if isinstance(each, type) and issubclass(each, classes)
        ]
        cases = " ".join(f"i64 {code}, label %yes" for code in caught)
        return (
            f"define internal i1 @catches{number}(i64 %status) alwaysinline {{\n"
            f"%code = and i64 %status, {(1 << at.FAILURE_BITS) - 1}\nswitch i64 %code, label %no [{cases}]\n"
            "yes:\nret i1 true\nno:\nret i1 false\n}"
        )

    # Constants

    def constant(self, value: Any, type_: Type) -> list[str | Pointer]:
        """The words of a constant. Each is an LLVM operand, or a pointer by way of the table."""
        if value is None:
            return [ZERO[kind] for kind in words(type_)]
        match type_:
            case Optional(inner):
                return (
                    self.constant(value, inner)
                    if is_reference(inner)
                    else ["true", *self.constant(value, inner)]
                )
            case Mixed():
                return self.constant(in_places(value, type_), type_.held)
            case Tuple(items):
                parts = (value.start, value.stop, value.step) if type_ == RANGE else value
                return [
                    word
                    for part, item in zip(parts, items, strict=True)
                    for word in self.constant(part, item)
                ]
            case Enum(cls):
                return [str(member_numbers(cls)[value])]
            case List(item, True) if (
                "ptr" not in words(item) and len(value) * len(words(item)) <= _LARGEST_EMBEDDED
            ):
                return [self._embed(value, item)]
        if type_ is TEXT:
            return self.constant(value, STR)
        if type_ is FLOAT:
            return [f"0x{float_bits(value) % (1 << 64):016X}"]
        if type_ is INT or type_ is BOOL:
            return [str(int(value)) if type_ is INT else str(bool(value)).lower()]
        if not is_reference(type_):
            return []
        if type_ is STR:
            return [Pointer(self._pool("", Pooled("", STR)), self.layout.place_string(str.__str__(value)))]
        return [Pointer(self._pool((id(value), type_), Pooled(value, type_)))]

    def prototype(self, type_: Object) -> int:
        return self._pool(type_, Pooled(None, type_, prototype=True))

    def _pool(self, key: Hashable, entry: Pooled) -> int:
        if key not in self._pooled:
            self._pooled[key] = len(self.pool)
            self.pool.append(entry)
        return self._pooled[key]

    def _embed(self, values: Sequence[Any], item: Type) -> str:
        numbers = {"true": "1", "false": "0"}
        kinds = ["double" if kind == "double" else "i64" for kind in words(item)] * len(values)
        cells = [numbers.get(str(word), word) for value in values for word in self.constant(value, item)]
        header = list_header(item) | at.CONSTANT_BIT
        buffer = f"getelementptr (i8, ptr @self, i64 {at.LIST_SIZE})"
        head = f"i64 {header}, i64 {len(values)}, i64 {len(values)}, ptr {buffer}"
        typed = "".join(f", {kind} {cell}" for kind, cell in zip(kinds, cells, strict=True))
        body = f"{{ {', '.join(['i64', 'i64', 'i64', 'ptr', *kinds])} }} {{ {head}{typed} }}"
        return self._embedded.setdefault(body, f"@table{len(self._embedded)}")

    # What the optimiser is told

    def alias_tag(self, name: str) -> str:
        """Loads and stores with different tags never touch the same word, unless one takes in the other."""
        return f"!tbaa !{self._tags.setdefault(name, 10 + 3 * len(self._tags)) + 1}"

    def range_tag(self, least: int, most: int) -> str:
        return f"!range !{self._ranges.setdefault((least, most), 12 + 3 * len(self._ranges))}"

    def _metadata(self) -> list[str]:
        lines = [
            '!0 = !{!"words"}',
            "!1 = !{}",
            '!2 = !{!"branch_weights", i32 1, i32 100000}',
            f"!3 = !{{i64 0, i64 {at.LONGEST_LIST + 1}}}",
            '!4 = !{!"branch_weights", i32 100000, i32 1}',
        ]
        for name, number in self._tags.items():
            parent = self._tags.get(BUFFERS, 0) if name in OF_BUFFERS else 0
            lines += [
                f'!{number} = !{{!"tag{number}", !{parent}}}',
                f"!{number + 1} = !{{!{number}, !{number}, i64 0}}",
            ]
        for (least, most), number in self._ranges.items():
            lines.append(f"!{number} = !{{i64 {least}, i64 u0x{(most + 1) % (1 << 64):X}}}")
        return lines
