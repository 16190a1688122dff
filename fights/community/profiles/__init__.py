"""Players' and fighters' public pages, with their records and awards, and the chapters of a story."""
