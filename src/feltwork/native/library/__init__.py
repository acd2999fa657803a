"""Python's built-in types and functions, written in the language that compiles.

The compiler specialises these for the types that they are used with. `isinstance` on a parameter
is decided while compiling. A module that sets `TRUSTED` is compiled without checks on overflow
and indices, and burns no fuel.
"""

import functools
import os


@functools.cache
def holds(file: str) -> bool:
    """Whether a source file is one of the library's."""
    return os.path.dirname(file) == os.path.dirname(__file__)
