"""The rulebooks that players have loaded, and the site's one way to find any rules by their key."""
