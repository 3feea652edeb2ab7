"""Graphemes and their sounds. `Rules` uses this package, which knows nothing of `Rules`."""
