"""Aids for writing the library's ladders: routes between two words, and a check of the files."""
