"""Loading machine code does not depend on where the process has room for it."""

import subprocess
import sys

SCATTERED = """
import mmap
from feltwork.bots.native_rig import _search_program

program = _search_program()
pages = [mmap.mmap(-1, 4096) for _ in range(3000)]
gap = [mmap.mmap(-1, 1 << 30, access=mmap.ACCESS_COPY) for _ in range(4)]
filler = [mmap.mmap(-1, 1 << 14) for _ in range(3000)]
del pages[::2]
print(type(program.code)(program.module, program.entries).address("best") > 0)
"""


def test_code_loads_when_the_only_small_holes_are_gigabytes_from_the_large_ones():
    done = subprocess.run([sys.executable, "-c", SCATTERED], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "True\n"), done.stderr[-500:]
