"""Rulings: proposed by one player and agreed by the rest, or made by a referee alone."""
