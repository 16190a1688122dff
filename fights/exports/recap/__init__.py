"""A finished fight at a glance, from what its posts stored. Nothing here runs rules."""
