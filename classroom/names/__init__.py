"""Pupils' names: reading them from a list, and telling namesakes apart."""
