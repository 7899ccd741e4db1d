"""The visual editor: a separate process that talks to the game through files alone."""

import engine  # noqa: F401 - it keeps the old paths of the editor's modules too.
