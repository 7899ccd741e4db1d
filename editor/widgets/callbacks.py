"""Callbacks in the form that Dear PyGui takes."""

from collections.abc import Callable
from typing import Any


def on(action: Callable[..., object], *arguments: Any) -> Callable[[], object]:
    """A callback for Dear PyGui, which counts a function's parameters and cannot take a partial."""
    return lambda: action(*arguments)
