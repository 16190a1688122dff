"""A whole site in one file, which either database engine can write and read. See docs/hosts/backups.md."""
