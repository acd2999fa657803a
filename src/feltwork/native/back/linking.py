"""Loading object code into this process, and finding the C functions that it calls."""

from __future__ import annotations

import ctypes
import functools
import itertools
import re
import sys
from collections.abc import Iterable
from typing import Any

_C_FUNCTION = re.compile(r"@(\w+)\(")
_ON_WINDOWS = {"timespec_get": "_timespec64_get"}
_libraries = itertools.count()


def link(llvm: Any, images: Iterable[bytes], entries: Iterable[str], declarations: Iterable[str]) -> Any:
    """A library that gives each entry's address. It stays loaded for as long as it lives."""
    library = llvm.JITLibraryBuilder()
    for image in images:
        library.add_object_img(image)
    if sys.platform == "win32":
        # A process there has several C libraries, and only the one that Python uses rounds as Python does.
        for name in _C_FUNCTION.findall("\n".join(declarations)):
            function = getattr(ctypes.cdll.ucrtbase, _ON_WINDOWS.get(name, name))
            library.import_symbol(name, ctypes.cast(function, ctypes.c_void_p).value)
    library.add_current_process()
    for name in entries:
        library.export_symbol(name)
    return library.link(_linker(llvm), f"rules{next(_libraries)}")


@functools.cache
def _linker(llvm: Any) -> Any:
    # The older linker maps each section apart, and aborts if code that was compiled for short reaches lands
    # more than 2 GiB from its data. Windows has no other, so there the code is compiled to reach anywhere.
    return llvm.create_lljit_compiler(use_jit_link=sys.platform != "win32")
