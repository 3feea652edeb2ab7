"""Builds the lexicons in ladders/data/lexicons/ from pinned packages."""
