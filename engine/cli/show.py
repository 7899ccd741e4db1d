"""`tumblebox show`."""

from typing import Annotated

import typer

from engine.cli.options import Content, open_library


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="GAME.TYPE.NAME, pack:name, or just a name.")],
    *,
    content: Content = None,
) -> None:
    """Print a resolved definition, with the file that each value came from."""
    from engine.packs.definition_text import described, keys_called

    catalog = open_library(content).catalog
    print("\n\n".join(described(catalog, key) for key in keys_called(catalog, name)))
