"""Deadlines. When one passes nothing is lost by itself: those who wait get choices."""
