"""Draws every screen in some languages, with no window shown, and prints the lines of text on them.

`python -m tests.shell.tour [--pictures FOLDER [WIDTHxHEIGHT]] CODE...`.
The code `xx` is a language in which every phrase is 40 % longer and marked. A code that ends in `+` has larger text.
"""

import json
import os
import re
import sys
from pathlib import Path

import tomli
import tomlkit

from engine.core.autoplay import autoplay
from engine.core.storage import home
from engine.languages.assembling import SHIPPED_FOLDER
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.start import open_window, photograph

MARK = "ø"
LEVELS = ["linx:hall-of-mirrors", "monsters:mochi", "falldown:fair-trade", "paddletail:gold-rush", "brood:odd-couple"]


def lengthened(english):
    filler = re.sub(r"(.{6})", r"\1 ", MARK + "n" * round(0.4 * len(english) - 2)).strip()
    return f"{english} {filler}"


def write_long_language():
    phrases = tomli.loads((SHIPPED_FOLDER / "de.toml").read_text(encoding="utf-8"))["language"]["de"]["words"]
    language = {"title": MARK, "words": {english: lengthened(english) for english in phrases}}
    (home() / "content").mkdir(parents=True, exist_ok=True)
    (home() / "content/long.toml").write_text(tomlkit.dumps({"language": {"xx": language}}), encoding="utf-8")


def choose(app, button_id):
    [button] = [
        button for button in (getattr(app.screen, "card", None) or app.screen).buttons if button.id == button_id
    ]
    button.choose()


def screens(app):
    """Shows each screen in turn, and yields its name."""
    go = app.go
    for show in (go.to_launcher, go.to_daily, go.to_achievements, go.to_statistics, go.to_players, go.to_packs):
        show()
        yield show.__name__
    choose(app, str(app.catalog.packs["brood"].root))
    yield "pack"
    go.to_settings()
    yield "settings"
    choose(app, "keys")
    yield "keys"
    go.to_ending("linx:originals")
    yield "ending"
    go.to_extra(GAMES["paddletail"])
    yield "free-play"
    for ref in LEVELS:
        level = app.catalog.level(ref)
        go.to_levels(GAMES[level.game], current=ref)
        yield f"{level.game}-map"
        go.to_level(level)
        play = app.screen
        play.resume()
        yield f"{level.game}-play"
        play.cards.explain(then=play.resume)
        yield f"{level.game}-guide"
        play.cards.explain_all(then=play.resume)
        yield f"{level.game}-legend"
        play.cards.pause()
        yield f"{level.game}-pause"
        play.restart()
        autoplay(play.run.session, GAMES[level.game].parts.bot())
        play.renew_view()
        play.run.record()
        play.cards.conclude()
        play.card.wary = False
        if play.typing:
            play.card.dismiss()
        yield f"{level.game}-result"
    choose(app, "scores")
    yield "scores"


def main(codes, pictures):
    size = tuple(map(int, codes.pop(0).split("x"))) if codes[0][0].isdigit() else (1280, 720)
    if "TUMBLEBOX_HOME" not in os.environ:
        sys.exit("Set TUMBLEBOX_HOME to an empty folder, as the tour writes a pack and scores there.")
    write_long_language()
    window = open_window(Library(GAMES), visible=False)
    app = window.app
    lettering = window.painter.lettering
    lines = set()
    window.painter.lettering = lambda line, *more, **keys: lines.add(line) or lettering(line, *more, **keys)
    drawn = {}
    for code in codes:
        app.adjust(language=code.removesuffix("+"), large_text=code.endswith("+"))
        for name in screens(app):
            app.update(0.3)
            app.update(0.3)
            picture = photograph(window, size if pictures else (320, 180))
            if pictures:
                picture.save(Path(pictures, f"{code}-{name}.png"))
        drawn[code] = sorted(lines)
        lines.clear()
    app.close()
    print(json.dumps(drawn))


if __name__ == "__main__":
    if sys.argv[1] == "--pictures":
        main(sys.argv[3:], pictures=sys.argv[2])
    else:
        main(sys.argv[1:], pictures=None)
