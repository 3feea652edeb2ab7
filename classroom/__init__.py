"""The Django app: everything but the rules of the game, which are in `ladders`."""
