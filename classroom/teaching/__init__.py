"""Teaching a ladder from the front of the room. Nothing here is stored."""
