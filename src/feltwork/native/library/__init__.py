"""Python's built-in types and functions, written in the language that compiles.

The compiler specialises these for the types that they are used with. `isinstance` on a parameter
is decided while compiling. A module that sets `TRUSTED` is compiled without checks on overflow
and indices, and burns no fuel.
"""
