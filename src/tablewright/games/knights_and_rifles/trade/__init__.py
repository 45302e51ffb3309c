"""Buying, selling and making things."""
