"""`tumblebox studio`, which the editor starts. It is not for people, and may change with any release."""

from engine.cli.options import Content, open_library


def command(*, content: Content = None) -> None:
    """Draw and play for the editor."""
    from engine.shell.studio.serving import serve

    serve(open_library(content))
