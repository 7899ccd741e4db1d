"""Makes the covers, and the docs' pictures, from real play: `python run.py pictures`."""

import os
import tempfile
import time
from dataclasses import replace

from PIL import Image

from editor.model.last_place import last_place
from engine.art.pictures import rasterise
from engine.art.program_icon import ICO_FILE, PNG_FILE
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.play_options import PlayOptions
from engine.shell.start import open_window, photograph
from tests.desk import ROOT, Desk

# The level, and for how many seconds the bot plays it.
GAME_COVERS = {
    "linx": ("linx:twin-coils", 3.45),
    "monsters": ("monsters:bare-bones", 3.3),
    "falldown": ("falldown:rock-bottom", 2.2),
    "paddletail": ("paddletail:gold-rush", 12),
    "brood": ("brood:roadblock", 0.3),
}
# These also have the part of the screen that is shown. The other two adventures have drawn covers.
ADVENTURE_COVERS = {
    "linx": ("linx:captain-crab", 12, (30, 60, 1010, 611)),
    "falldown": ("falldown:the-big-top", 1, (210, 110, 1110, 616)),
    "brood": ("brood:doorman", 0.3, (270, 90, 1230, 630)),
}


def make_icons():
    logo = (ROOT / "engine/shell/render/icons/logo.svg").read_bytes()
    rasterise(logo, 128, 128).save(PNG_FILE, optimize=True)
    rasterise(logo, 256, 256).save(ICO_FILE, sizes=[(side, side) for side in (16, 24, 32, 48, 64, 256)])


def played(window, level, seconds):
    from engine.shell.play.starting import play_level

    app = window.app
    play = play_level(app, app.catalog.level(level), PlayOptions(seed=1), bot=True)
    play.run.options = replace(play.run.options, tag="")
    app.show(play, fade=False)
    for _ in range(round(seconds * 60)):
        app.update(1 / 60)
    return photograph(window, (1280, 720))


def make_adventure_covers(window):
    for game, (level, seconds, part) in ADVENTURE_COVERS.items():
        cover = played(window, level, seconds).resize((640, 360), Image.Resampling.LANCZOS, box=part)
        cover.convert("RGB").save(ROOT / "content" / game / "art" / "adventure.webp", quality=85)


def make_game_covers(window):
    """Returns them at full size."""
    pictures = {game: played(window, level, seconds) for game, (level, seconds) in GAME_COVERS.items()}
    for game, picture in pictures.items():
        cover = picture.resize((704, 396), Image.Resampling.LANCZOS)
        cover.save(ROOT / "content" / game / "art" / "cover.png", optimize=True)
    return list(pictures.values())


def make_menu_pictures(window):
    app = window.app
    for name, show in [("launcher", app.go.to_launcher), ("campaign-map", lambda: app.go.to_levels(GAMES["linx"]))]:
        show()
        for _ in range(600):
            app.update(1 / 60)
        photograph(window, (960, 540)).convert("RGB").save(ROOT / "docs" / f"{name}.jpg", quality=88)


def editor_picture():
    last_place().change(lambda place: place.note(None, (1280, 720)))
    with Desk(os.environ["TUMBLEBOX_HOME"]) as desk:
        desk.start("edit", "linx:figure-of-eight").expect("verdict .*rated", 120)
        time.sleep(1)
        return desk.picture()


def sheet_of(pictures, *, columns=3, width=640, height=360):
    sheet = Image.new("RGB", (width * columns, height * -(-len(pictures) // columns)), "#1d1b2f")
    for index, picture in enumerate(pictures):
        small = picture.resize((width, height), Image.Resampling.LANCZOS)
        sheet.paste(small, (width * (index % columns), height * (index // columns)))
    return sheet


def main():
    os.environ["TUMBLEBOX_HOME"] = tempfile.mkdtemp()
    make_icons()
    window = open_window(Library(GAMES), visible=False)
    make_adventure_covers(window)
    games = make_game_covers(window)
    make_menu_pictures(window)
    sheet_of([*games, editor_picture()]).save(ROOT / "docs" / "games.jpg", quality=88)


if __name__ == "__main__":
    main()
