"""A run on the screen: its clock, moves, recording and reloading, and what a game's view is given."""

from engine.moved import names_of_former_module

__getattr__ = names_of_former_module(__name__)
