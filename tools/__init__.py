"""Scripts for developers. Nothing here is installed with Laddergram."""
