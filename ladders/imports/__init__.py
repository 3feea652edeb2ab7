"""Readers of pasted text and uploaded files."""
