"""Paddletail, the foraging game of turning tiles."""
