"""The balance lab: programs play sheets against each other, in the background."""
