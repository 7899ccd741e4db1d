"""Brood, the bird and egg puzzle."""
