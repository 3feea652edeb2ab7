"""Ladders as a page draws them: tiles, the board and the picture of routes. It uses no model."""
