"""What surrounds many fights. Each part is a Django app."""
