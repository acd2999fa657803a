"""From LLVM's text to code that is loaded in this process."""

from __future__ import annotations

import functools
import itertools
import threading
from collections.abc import Iterable
from typing import Any

from feltwork.native.back import cache

_SPEED = 2
_INLINING_THRESHOLD = 225
_libraries = itertools.count()
_lock = threading.Lock()


class _Toolchain:
    def __init__(self) -> None:
        import llvmlite
        import llvmlite.binding as llvm

        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        self.llvm = llvm
        triple, processor, features = (
            llvm.get_process_triple(),
            llvm.get_host_cpu_name(),
            llvm.get_host_cpu_features().flatten(),
        )
        self.machine = llvm.Target.from_triple(triple).create_target_machine(
            processor, features, opt=_SPEED, reloc="pic", codemodel="small", jit=True
        )
        self.linker = llvm.create_lljit_compiler()
        self.identity = repr((llvmlite.__version__, triple, processor, features, _SPEED, _INLINING_THRESHOLD))

    def optimised(self, text: str) -> Any:
        llvm = self.llvm
        target = f'target triple = "{self.machine.triple}"\ntarget datalayout = "{self.machine.target_data}"'
        module = llvm.parse_assembly(f"{target}\n{text}")
        module.verify()
        tuning = llvm.create_pipeline_tuning_options(speed_level=_SPEED)
        tuning.inlining_threshold = _INLINING_THRESHOLD
        # Loops in rules are short and full of exits: these passes would only take time.
        tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False
        passes = llvm.create_pass_builder(self.machine, tuning)
        passes.getModulePassManager().run(module, passes)
        return module


@functools.cache
def _toolchain() -> _Toolchain:
    return _Toolchain()


class Code:
    """A module's machine code. It stays loaded for as long as this object lives."""

    def __init__(self, text: str, entries: Iterable[str]) -> None:
        with _lock:
            tools = _toolchain()
            key = cache.key(tools.identity, text)
            image = cache.load(key)
            self.was_cached = image is not None
            if image is None:
                image = tools.machine.emit_object(tools.optimised(text))
                cache.store(key, image)
            library = tools.llvm.JITLibraryBuilder().add_object_img(image).add_current_process()
            for name in entries:
                library.export_symbol(name)
            self._library = library.link(tools.linker, f"rules{next(_libraries)}")

    def address(self, entry: str) -> int:
        return int(self._library[entry])
