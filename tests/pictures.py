"""Makes each game's cover, and the docs' pictures of the game, from real play: `python run.py pictures`."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PIL import Image

from editor.model.last_place import last_place
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.play_options import PlayOptions
from engine.shell.start import open_window, photograph
from tests.desk import ROOT, Desk

# The level, and for how many seconds the bot plays it.
SCENES = {
    "linx": ("linx:twin-coils", 3.45),
    "monsters": ("monsters:bare-bones", 3.3),
    "falldown": ("falldown:rock-bottom", 2.2),
    "paddletail": ("paddletail:gold-rush", 12),
    "brood": ("brood:roadblock", 0.3),
}


def main():
    os.environ["TUMBLEBOX_HOME"] = tempfile.mkdtemp()
    window = open_window(Library(GAMES), visible=False)
    from engine.shell.play.starting import play_level

    app, pictures = window.app, []
    for game, (level, seconds) in SCENES.items():
        play = play_level(app, app.catalog.level(level), PlayOptions(seed=1), bot=True)
        play.run.options = replace(play.run.options, tag="")
        app.show(play, fade=False)
        for _ in range(round(seconds * 60)):
            app.update(1 / 60)
        pictures.append(photograph(window, (1280, 720)))
        cover = pictures[-1].resize((704, 396), Image.Resampling.LANCZOS)
        cover.save(ROOT / "content" / game / "art" / "cover.png", optimize=True)
    for name, show in [("launcher", app.go.to_launcher), ("campaign-map", lambda: app.go.to_levels(GAMES["linx"]))]:
        show()
        for _ in range(600):
            app.update(1 / 60)
        photograph(window, (960, 540)).convert("RGB").save(ROOT / "docs" / f"{name}.jpg", quality=88)
    last_place().change(lambda place: place.note(None, (1280, 720)))
    with Desk(os.environ["TUMBLEBOX_HOME"]) as desk:
        desk.start("edit", "linx:figure-of-eight").expect("wins . of 8", 120)
        time.sleep(1)
        pictures.append(desk.picture())
    columns, width, height = 3, 640, 360
    sheet = Image.new("RGB", (width * columns, height * -(-len(pictures) // columns)), "#1d1b2f")
    for index, picture in enumerate(pictures):
        small = picture.resize((width, height), Image.Resampling.LANCZOS)
        sheet.paste(small, (width * (index % columns), height * (index // columns)))
    sheet.save(Path(ROOT, "docs", "games.jpg"), quality=88)


if __name__ == "__main__":
    main()
