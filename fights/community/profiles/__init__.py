"""Players' and fighters' public pages, with their records, and the chapters of a story."""
