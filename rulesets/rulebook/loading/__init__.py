"""From the text of a rulebook to a `Book` that is ready to play, or to the first `Flaw` in it."""
