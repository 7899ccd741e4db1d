"""Falldown 3D, the descent through mazes."""
