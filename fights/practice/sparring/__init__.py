"""Fights against a program, which takes the same write path as a person."""
