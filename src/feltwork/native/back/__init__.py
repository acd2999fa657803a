"""The back end: from typed blocks to LLVM's text, and from there to machine code.

The text is written directly, since building it from llvmlite's objects takes several times as long.
It depends on no address and calls nothing but C's mathematical functions, so it can be cached.
"""
