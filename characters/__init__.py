"""Characters, their sheets and pictures, and the builder."""
