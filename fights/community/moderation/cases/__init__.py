"""What staff read of a report, of hidden words or of a player, and what they can decide about it."""
