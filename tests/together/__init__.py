"""Features tried against each other."""
