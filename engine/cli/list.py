"""`tumblebox list`."""

from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli.options import Content, Format, Formatted, open_library, print_json, say
from engine.core.errors import plain

if TYPE_CHECKING:
    from engine.packs.campaigns import Campaign
    from engine.packs.catalog import Catalog, Listing

_GAME_WIDTH = 10

_Campaigns = Annotated[bool, typer.Option("--campaigns", help="List the campaigns, with their chapters.")]


def command(*, campaigns: _Campaigns = False, style: Formatted = Format.text, content: Content = None) -> None:
    """List the levels, or the campaigns."""
    from engine.packs.diagnostics import errors_in
    from schemas.faults import counted

    catalog = open_library(content).catalog
    if campaigns:
        _list_campaigns(catalog, style)
    else:
        _list_levels(catalog, style)
    if errors := errors_in(catalog.diagnostics()):
        say(f"The content has {counted(len(errors), 'error')}; `tumblebox check` shows where.")


def _list_levels(catalog: "Catalog", style: Format) -> None:
    rows = [_row(catalog, listing) for listing in catalog.listings]
    if style is Format.json:
        print_json(rows)
    else:
        _print_columns(rows)


def _list_campaigns(catalog: "Catalog", style: Format) -> None:
    from engine.packs.campaigns import campaigns_in
    from schemas.faults import counted

    campaigns = campaigns_in(catalog).values()
    if style is Format.json:
        print_json([_as_json(campaign) for campaign in campaigns])
        return
    for campaign in campaigns:
        print(plain(f"{campaign.id}  {campaign.title}"))
        for number, chapter in enumerate(campaign.chapters, start=1):
            opening = f", opens at {counted(chapter.stars, 'star')}" if chapter.stars else ""
            print(plain(f"  {number}. {chapter.title}: {counted(len(chapter.levels), 'level')}{opening}"))


def _as_json(campaign: "Campaign") -> dict[str, object]:
    chapters = [{"title": chapter.title, "levels": list(chapter.levels)} for chapter in campaign.chapters]
    return {"id": campaign.id, "title": campaign.title, "chapters": chapters}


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
