"""Keeping pydantic from looking for plugins, which Tumblebox has no use for."""

import os
import sys
from types import ModuleType

_SWITCH = "PYDANTIC_DISABLE_PLUGINS"
_LOADER = "pydantic.plugin._loader"


class _NoPlugins(ModuleType):
    """Stands in for pydantic's loader of plugins."""

    def get_plugins(self) -> tuple[()]:
        return ()


def skip_plugin_search() -> None:
    """The search reads every installed package. A user who sets pydantic's own switch gets what that says."""
    if os.environ.setdefault(_SWITCH, "1") == "1":
        # Even switched off, the loader imports `importlib.metadata`, and so `email`: a twentieth of a short command.
        sys.modules.setdefault(_LOADER, _NoPlugins(_LOADER))
