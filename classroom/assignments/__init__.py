"""Assignments: making and solving their ladders, and setting them for a class."""
