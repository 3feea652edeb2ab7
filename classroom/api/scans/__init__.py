"""Scans in the API."""
