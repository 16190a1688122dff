"""One fight, or all the chapters of a story, as an EPUB 3 book."""
