"""Sets: saving assignments apart from their class, passing them on, and using them again."""
