"""`tumblebox list`."""

from engine.cli.options import Content, Format, Formatted, open_library, print_json, say
from engine.core.errors import plain


def command(style: Formatted = Format.text, content: Content = None) -> None:
    """List the levels."""
    from engine.packs.diagnostics import errors_in
    from schemas.faults import counted

    catalog = open_library(content).catalog
    rows = [
        {"id": listing.id, "game": listing.game, "title": listing.title}
        | ({"broken": problem.to_json()["message"]} if (problem := catalog.problem(listing.id)) else {})
        for listing in catalog.listings
    ]
    if style is Format.json:
        print_json(rows)
    else:
        width = max((len(row["id"]) for row in rows), default=0)
        for row in rows:
            broken = f"  (broken: {row['broken']})" if "broken" in row else ""
            print(plain(f"{row['id']:{width}}  {row['game']:10}  {row['title']}{broken}"))
    if errors := errors_in(catalog.diagnostics()):
        say(f"The content has {counted(len(errors), 'error')}; `tumblebox check` shows where.")
