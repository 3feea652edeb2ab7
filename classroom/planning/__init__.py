"""Series of dated assignments, and the week in which they fall."""
