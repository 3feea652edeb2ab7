"""The API of sets."""
