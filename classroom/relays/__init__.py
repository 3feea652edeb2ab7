"""Relays: teams climb one ladder, a rung each in turn."""
