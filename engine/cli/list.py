"""`tumblebox list`."""

from typing import TYPE_CHECKING

from engine.cli.options import Content, Format, Formatted, open_library, print_json, say
from engine.core.errors import plain

if TYPE_CHECKING:
    from engine.packs.catalog import Catalog, Listing

_GAME_WIDTH = 10


def command(*, style: Formatted = Format.text, content: Content = None) -> None:
    """List the levels."""
    from engine.packs.diagnostics import errors_in
    from schemas.faults import counted

    catalog = open_library(content).catalog
    rows = [_row(catalog, listing) for listing in catalog.listings]
    if style is Format.json:
        print_json(rows)
    else:
        _print_columns(rows)
    if errors := errors_in(catalog.diagnostics()):
        say(f"The content has {counted(len(errors), 'error')}; `tumblebox check` shows where.")


def _row(catalog: "Catalog", listing: "Listing") -> dict[str, str]:
    row = {"id": listing.id, "game": listing.game, "title": listing.title}
    if problem := catalog.problem(listing.id):
        row["broken"] = str(problem.to_json()["message"])
    return row


def _print_columns(rows: list[dict[str, str]]) -> None:
    id_width = max((len(row["id"]) for row in rows), default=0)
    for row in rows:
        line = f"{row['id']:{id_width}}  {row['game']:{_GAME_WIDTH}}  {row['title']}"
        if "broken" in row:
            line += f"  (broken: {row['broken']})"
        print(plain(line))
