"""Reads handwriting in boxes. Importing this loads NumPy and ONNX Runtime."""

from classroom.scans.handwriting.words import WordReading, read_word

__all__ = ["WordReading", "read_word"]
