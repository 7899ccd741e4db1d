"""Monsters on the screen."""

from engine.moved import names_of_former_module

__getattr__ = names_of_former_module(__name__)
