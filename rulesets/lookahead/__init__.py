"""The moves that could be made, and how each could turn out: for the odds and the sparring partner."""
