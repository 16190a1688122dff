def whole_number(text: str | None) -> int | None:
    """A number from an address or a hidden input, or None if it is not one that a database could hold."""
    return int(text) if text and text.isdecimal() and len(text) <= 9 else None
