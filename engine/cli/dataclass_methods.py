"""Compiling each method of a dataclass only when it is first called.

Python 3.11 and 3.12 compile up to six methods for each dataclass, one by one, as its module is imported. Tumblebox and
its libraries have over a hundred, so that is a fifth of a short command, and few of those methods are ever called.
"""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any

_Method = Callable[..., Any]


def defer_dataclass_methods() -> None:
    """Applies to the classes that are made from now on. Python 3.13 has no such step, and is left as it is."""
    internals = vars(dataclasses)
    if compile_method := internals.get("_create_fn"):
        internals["_create_fn"] = partial(_method, compile_method)


def _method(compile_method: Callable[..., _Method], name: str, *source: Any, **options: Any) -> _Method:
    compiled: _Method | None = None

    def stand_in(self: object, /, *arguments: Any, **named: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            compiled = compile_method(name, *source, **options)
            for owner in type(self).__mro__:
                if vars(owner).get(name) is stand_in:
                    setattr(owner, name, compiled)  # Later calls go straight to it.
        return compiled(self, *arguments, **named)

    stand_in.__name__ = name
    return stand_in
