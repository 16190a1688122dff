"""Where players make their own rules, try them, and share them."""
