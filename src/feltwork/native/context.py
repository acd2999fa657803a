"""How a machine's memory is arranged. The back end, the heap library and the host all go by this.

Everything is made of 8-byte words. Every function gets the address of a context, which holds the words
below. Before it lies the rest of a table of constants, and after it come the driver's pinned objects
and then the heap.
"""

WORD = 8

(
    TOP,  # where the next allocation goes
    LIMIT,  # the end of the heap
    FUEL,
    FLOOR,  # fuel has run out when it is below this, which the host raises as a turn goes on
    DEPTH,
    FIRST_FRAME,  # where the processor's stack was at the outermost recursive call
    HEAP,  # the start of the heap, where the root of the state always lies
    COMPACT,  # what TOP was after the last collection
    THRESHOLD,  # when TOP passes this, the next turn starts with a collection
    INTERRUPT,
    DRIVER,  # the object whose methods are the program's entries
    OWN_TOP,  # the driver's own memory, which snapshots leave alone
    OWN_LIMIT,
    SPARE,  # as big as the heap, for the collector to work in
    STACK_TOP,  # the stack of snapshots
    STACK_LIMIT,
    SHAPES,
    PINNED,  # the end of those objects at the start of the heap that never move
    MARK,  # in a marked program, a number for the author's line that is running
    POOL,  # the first of the table of constants
) = range(0, 20 * WORD, WORD)

NEAR_CONSTANTS = 96
CONTEXT_SIZE = POOL + NEAR_CONSTANTS * WORD


def pooled(index: int) -> int:
    """Where a constant's address lies. LLVM can be told that it may read ahead only after a pointer."""
    return POOL + index * WORD if index < NEAR_CONSTANTS else (NEAR_CONSTANTS - 1 - index) * WORD


TURN_FUEL = 200_000_000
"""The passes through authors' loops that one turn may make: about a fifth of a second's worth."""
TURN_SECONDS = 3
"""Time uses up fuel too: all of it in so long."""
DEEPEST_CALLS, MOST_STACK = 500, 1 << 20
"""The second is in bytes. A thread's whole stack may be as little as twice that."""
FAILURE_BITS = 10
"""A status has what went wrong in these low bits, and where above them."""

# An object or a list starts with a header word. While collecting, that may be a forwarding address.
OBJECT_TAG, LIST_TAG, MARK_BIT, CONSTANT_BIT = 1, 2, 4, 8
DETACHED_BIT = 16
"""A pinned list that can grow. It starts with the buffer of another list, to which nothing else points."""
# An object's header has the offset of its shape at bit 8, and its class's number at bit 32.
# A shape is the object's size in words, then one of these for each word after the header.
POINTER_WORD, PRIVATE_WORD = 1, 2
# A list's header has the words of an item at bit 8, and at bit 16 a mask of those that are pointers.
WIDEST_ITEM = 47
LONGEST_LIST = (1 << 47) - 1

LENGTH, CAPACITY, ITEMS, LIST_SIZE = 8, 16, 24, 32
