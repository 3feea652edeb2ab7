"""Teachers' accounts, and how teachers and pupils sign in."""
