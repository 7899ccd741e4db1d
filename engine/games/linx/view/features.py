"""The parts of a field that need explaining, and are no definitions with words of their own."""

from collections.abc import Iterator

from engine.core.words import phrase
from engine.shell.widgets.legend_card import LegendEntry
from schemas import linx


def features_of(spec: linx.Level, theme: linx.Theme) -> Iterator[LegendEntry]:
    """Those that a level has."""
    if spec.rail and spec.rail.degrees is None:
        about = phrase("Drag the shooter along it, or hold up or down.")
        yield LegendEntry(phrase("Rail"), about, art=theme.dais)
    elif spec.rail:
        about = phrase("The shooter cannot turn. It slides to line up with the pointer.")
        yield LegendEntry(phrase("Rail"), about, art=theme.dais)
    if any(path.bridges for path in spec.paths):
        about = phrase("Balls on it can be hit. Those that pass under it cannot.")
        yield LegendEntry(phrase("Bridge"), about, art=theme.bridge)
    if any(path.tunnels for path in spec.paths):
        yield LegendEntry(phrase("Tunnel"), phrase("Shots fly over the balls that are in it."), art=theme.tunnel)
    if spec.deflectors or spec.fixed_deflectors:
        art = theme.deflector if spec.deflectors else theme.fixed_deflector
        yield LegendEntry(phrase("Deflector"), phrase("Shots bounce off it."), art=art)
