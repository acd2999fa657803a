"""A compiler for typed Python. It knows the language, and nothing about games.

    front/     Python's syntax trees  ->  typed blocks (ir.py), within a closed world (world.py)
    layout.py  the world              ->  offsets
    back/      typed blocks           ->  LLVM's text  ->  machine code, cached
    freezing   Python objects         ->  flat memory
    library/   lists, dicts, sorting and the collector, written in the language itself

A `Program` runs that pipeline, and a `Machine` runs a program. Compiled code gives Python's answer or
none: whatever it cannot be sure of stops it with a status, and the host asks the interpreter.
"""
