"""Finding a fight: open challenges, public fights, and who is kept out of whose way."""
