"""Where players bring their own rules."""
