"""The pages of a player and of a character, and those where a character's owner changes them."""
