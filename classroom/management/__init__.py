"""The `laddergram` commands, and what they share."""
