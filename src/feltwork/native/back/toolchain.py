"""LLVM, set up for this processor. Run as a script, it turns a module's text into object code.

It imports nothing else of ours, so that such a process starts quickly.
"""

from __future__ import annotations

import sys

FULL_SPEED = 2
_INLINING_THRESHOLD = 225
# On Windows this gives ELF objects with 64-bit addresses, which its linker can load: see `linking.py`.
_RELOCATION, _CODE_MODEL = ("static", "jitdefault") if sys.platform == "win32" else ("pic", "small")


class Toolchain:
    def __init__(self, speed: int = FULL_SPEED) -> None:
        import llvmlite
        import llvmlite.binding as llvm

        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        self.llvm, self.speed = llvm, speed
        triple, processor = llvm.get_process_triple(), llvm.get_host_cpu_name()
        try:
            features = llvm.get_host_cpu_features().flatten()
        except RuntimeError:
            # Not every system tells them. The processor's name then implies them.
            features = ""
        if processor == "znver1":
            # It splits wider vectors in two anyway, and each call after one costs a slow `vzeroupper`.
            features += ",+prefer-128-bit"
        self.machine = llvm.Target.from_triple(triple).create_target_machine(
            processor, features, opt=speed, reloc=_RELOCATION, codemodel=_CODE_MODEL, jit=True
        )
        self.identity = repr((llvmlite.__version__, triple, processor, features, speed, _INLINING_THRESHOLD))

    def compile(self, text: str) -> bytes:
        llvm = self.llvm
        target = f'target triple = "{self.machine.triple}"\ntarget datalayout = "{self.machine.target_data}"'
        module = llvm.parse_assembly(f"{target}\n{text}")
        module.verify()
        tuning = llvm.create_pipeline_tuning_options(speed_level=self.speed)
        tuning.inlining_threshold = _INLINING_THRESHOLD
        # Loops in rules are mostly short and full of exits. Only those over a whole board gain from vectors.
        tuning.loop_vectorization, tuning.slp_vectorization, tuning.loop_interleaving = True, False, False
        passes = llvm.create_pass_builder(self.machine, tuning)
        passes.getModulePassManager().run(module, passes)
        return bytes(self.machine.emit_object(module))


if __name__ == "__main__":
    sys.stdout.buffer.write(Toolchain().compile(sys.stdin.buffer.read().decode()))
