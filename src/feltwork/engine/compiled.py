"""The native executor: what the compiler is told about the engine, and how its refusals are worded."""

from __future__ import annotations

import copy
import linecache
import time
from collections.abc import Iterable, Sequence
from typing import Any

from feltwork.engine import aside, state
from feltwork.engine.faults import is_authors, shorten
from feltwork.engine.reasons import ending_of, opening_of, prompt_key, prompts_of, reasons_of
from feltwork.errors import FeltworkError
from feltwork.model import bits, keys, reflection, table, trees
from feltwork.model.game import Game
from feltwork.model.host import Host
from feltwork.model.rules import methods
from feltwork.native.front.checker import Conventions
from feltwork.native.library import aside as native_aside
from feltwork.native.library import heap, primitives, records, sets, strings
from feltwork.native.library import reflection as native_reflection
from feltwork.native.outlines import GAP
from feltwork.native.problems import Site, Stopped, Unsupported
from feltwork.native.program import Program


def _reason_key(reason: str) -> int:
    known = strings.opening(reason)
    return 0 if known is None else keys.text_key(known)


def _opening_of(prompt: str) -> str | None:
    known = strings.opening(prompt)
    return None if known is None or GAP in strings.first_word(known) else known


def _ending_of(finished: table.Table) -> int:
    return finished.ending


@reflection.inlined
def _left_lazy(options: Any) -> Any:
    return options


_REPLACEMENTS = {
    ending_of: _ending_of,
    keys.reason_key: _reason_key,
    prompt_key: _reason_key,
    opening_of: _opening_of,
    table.current: primitives.root,
    time.time: primitives.clock,
    bits.wrapping_add: primitives.wrapping_add,
    bits.wrapping_multiply: primitives.wrapping_multiply,
    bits.rotate_left: primitives.rotate_left,
    bits.shift_right: primitives.shift_right,
    bits.mix: bits.mix_in_steps,
    methods.positional: primitives.positional,
    reflection.empty_like: primitives.empty_like,
    aside.split_heap: native_aside.split_heap,
    aside.swap_heap: native_aside.swap_heap,
    aside.copy_aside: native_aside.copy_aside,
    aside.in_words: native_aside.in_words,
    state.save: heap.save,
    state.restore: heap.restore,
    state.release: heap.release,
    state.tidy: heap.tidy,
    state.digest: heap.digest,
    state.fingerprint: heap.fingerprint,
    state.now: primitives.clock,
    state.substitute: heap.substitute,
    reflection.as_called: native_reflection.as_called,
    reflection.behind: native_reflection.behind,
    reflection.by_class: records.by_class,
    reflection.change_field: native_reflection.change_field,
    reflection.emptied: native_reflection.emptied,
    reflection.field_like: native_reflection.field_like,
    reflection.fields_in: native_reflection.fields_in,
    reflection.handle: primitives.address,
    reflection.identity: primitives.address,
    reflection.in_any_order: sets.in_any_order,
    reflection.is_record: native_reflection.is_record,
    reflection.known: native_reflection.known,
    reflection.over_tuples: native_reflection.over_tuples,
    reflection.paired: native_reflection.paired,
    reflection.same_class: native_reflection.same_class,
    reflection.shallow: native_reflection.shallow,
    reflection.spelt_out: _left_lazy,
    reflection.with_field: native_reflection.with_field,
    trees.tree_of: native_reflection.unbuilt_text,
}


class NotCompiled(FeltworkError):
    """The native executor was demanded, and the rules do not compile."""


def compile_driver(
    root: object,
    driver: object,
    entries: Sequence[str],
    ports: Sequence[type] = (),
    read_only: Iterable[object] = (),
    constructed: Sequence[type] = (),
    may_draft: bool = False,
) -> Program:
    """Compile these methods of a driver. Raises `Unsupported`."""
    # Rules that read the clock would not replay, so only a program that has no table may.
    forbidden = [time.time] if isinstance(root, table.Table) else []
    conventions = Conventions(
        is_authors=is_authors,
        replacements={old: new for old, new in _REPLACEMENTS.items() if old not in forbidden},
        tabulated=(keys.text_key, keys.member_key),
        ports=ports,
        is_private=state.is_private,
        outlines=_outlines(type(root.game)) if isinstance(root, table.Table) else (),
        constructed=constructed,
        uncompiled=("setup", "dress"),
    )
    return Program(root, driver, entries, conventions, read_only, may_draft)


def _outlines(rules: type[Game]) -> frozenset[str]:
    return reasons_of(rules).outlines | prompts_of(rules).outlines


def unhosted(snapshot: table.Table) -> table.Table:
    """The table without whoever last hosted it, who may be no part of the compiled program."""
    bare = copy.copy(snapshot)
    bare.host = Host()
    return bare


def explain(problem: Exception) -> str:
    """The one message that says why the interpreter is needed: the line, the reason, and what to write."""
    if isinstance(problem, Stopped):
        return _at(problem.site, f"{problem}, so the interpreter played that game, far more slowly.")
    if not isinstance(problem, Unsupported):
        detail = f"{type(problem).__name__}: {str(problem).partition(chr(10))[0]}"
        return f"Feltwork's compiler failed on these rules, which is a bug in Feltwork ({detail})."
    advice = (
        f" To compile it: {problem.advice}."
        if problem.advice and not problem.advice.endswith("?")
        else f" {problem.advice}"
    )
    return _at(problem.site, f"{problem.reason}.{advice.rstrip()}")


def _at(site: Site | None, message: str) -> str:
    if site is None:
        return message[0].upper() + message[1:]
    return (
        f"{shorten(site.file)}:{site.line}: {message}\n    {linecache.getline(site.file, site.line).strip()}"
    )
