"""The named sizes of cards, for table files and faces alike."""

CARD_SIZES: dict[str, tuple[float, float]] = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "tarot": (70, 120),
    "euro": (59, 92),
    "mini": (44, 68),
    "mini-american": (41, 63),
    "square": (70, 70),
    "jumbo": (88.9, 127),
}
"""Width and height in millimetres."""
