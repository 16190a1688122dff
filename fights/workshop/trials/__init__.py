"""Playing a draft to see how it behaves. These run in the workers, so they import no Django."""
