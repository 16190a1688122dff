"""A tournament's pages. They are here, above its app, because they share the challenge's forms."""
