"""The lobby's views."""
