"""A fight's posts, copied to a Discord channel with every player's consent."""
