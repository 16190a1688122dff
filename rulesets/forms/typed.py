"""Numbers as keyboards and word processors produce them."""

# Unicode's own normal forms would also read `6²` as 62.
PLAIN = {wide: wide - 0xFEE0 for wide in range(ord("！"), ord("～") + 1)} | str.maketrans("−–", "--")


def plain(text: str) -> str:
    """Full-width characters become ordinary ones, and each kind of minus sign a hyphen."""
    return text.translate(PLAIN)
