"""The word graph, and the searches for ladders in it."""
