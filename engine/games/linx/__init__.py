"""Linx, the marble shooter."""
