"""Sparring, the odds and the lab."""
