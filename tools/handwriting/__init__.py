"""Trains and measures the handwriting reader. See docs/handwriting.md."""
