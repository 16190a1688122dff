"""Fights, and all that surrounds them. docs/contributing.md draws the layers, which import downward only."""
