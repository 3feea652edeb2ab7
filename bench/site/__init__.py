"""Laddergram with one more route: the bare view that marking a rung is measured against."""
