"""Makes the icons, the covers and the docs' pictures, from real play: `python run.py pictures [NAME...]`."""

import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from PIL import Image

from editor.model.cookbook import recipes
from engine.art.pictures import rasterise
from engine.art.program_icon import ICO_FILE, PNG_FILE
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.play_options import PlayOptions
from engine.shell.start import open_window, photograph
from tests.cookbook_page import picture_of
from tests.desk import ROOT
from tests.editor_pictures import make_editor_pictures
from tests.manual import DOCS, examples_in

SECONDS_INTO_A_RECIPE = {"falldown": 0.8}
SEEDS = {"linx": 8, "monsters": 20, "falldown": 12, "paddletail": 20, "brood": 3}
CURVES = {
    "curve": ["linx:originals"],
    **{f"{game}-adventure": [f"{game}:adventure", "--seeds", seeds] for game, seeds in SEEDS.items()},
}
# The page, and the level in one of its examples.
EXAMPLES = {
    "modding/first-visit.jpg": ("modding.md", "first-visit"),
    "modding/shiny.jpg": ("modding.md", "shiny"),
    "rules/first-mechanic.jpg": ("rules.md", "long-way"),
    "rules/fuses.jpg": ("rules.md", "fuses"),
    "rules/linx.jpg": ("rules/linx.md", "drilling"),
    "rules/monsters.jpg": ("rules/monsters.md", "striped"),
    "rules/falldown.jpg": ("rules/falldown.md", "treasury"),
    "rules/paddletail.jpg": ("rules/paddletail.md", "dig"),
    "rules/brood.jpg": ("rules/brood.md", "springboard"),
}
OPENINGS = {"drilling": "wait 5"}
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
        photograph(window, (960, 540)).convert("RGB").save(DOCS / f"{name}.jpg", quality=88)


def sheet_of(pictures, *, columns=3, width=640, height=360):
    sheet = Image.new("RGB", (width * columns, height * -(-len(pictures) // columns)), "#1d1b2f")
    for index, picture in enumerate(pictures):
        small = picture.resize((width, height), Image.Resampling.LANCZOS)
        sheet.paste(small, (width * (index % columns), height * (index // columns)))
    return sheet


def make_games():
    window = open_window(Library(GAMES), visible=False)
    make_adventure_covers(window)
    games = make_game_covers(window)
    make_menu_pictures(window)
    window.close()
    sheet_of([*games, Image.open(DOCS / "editor/verdict.jpg")]).save(DOCS / "games.jpg", quality=88)


def make_examples():
    for picture, (page, level) in EXAMPLES.items():
        [text] = [text for text in examples_in(DOCS / page) if f".level.{level}]" in text]
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "example.toml")
            file.write_text(text, encoding="utf-8")
            shot = file.with_suffix(".png")
            tumblebox(
                "screenshot", f"{file}:{level}", "-o", shot, "--size", "960x540", "--moves", OPENINGS.get(level, "")
            )
            (DOCS / picture).parent.mkdir(exist_ok=True)
            Image.open(shot).save(DOCS / picture, quality=85)


def make_cookbook():
    window = open_window(Library(GAMES, [ROOT / "examples/cookbook"]), visible=False)
    (DOCS / "cookbook").mkdir(exist_ok=True)
    for recipe in recipes():
        picture = played(window, recipe.level.ref, SECONDS_INTO_A_RECIPE.get(recipe.level.name.game, 0.3))
        picture.resize((384, 216), Image.Resampling.LANCZOS).save(DOCS / picture_of(recipe), quality=82)
    window.close()


def make_curves():
    for name, (campaign, *options) in CURVES.items():
        drawn = Path(tempfile.mkdtemp(), "curve.png")
        tumblebox("rate", campaign, *options, "--curve", drawn)
        shutil.copyfile(drawn, DOCS / "balancing" / f"{name}.png")


def tumblebox(*arguments):
    subprocess.run([sys.executable, "-m", "engine", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


MAKERS = {
    "icons": make_icons,
    "editor": make_editor_pictures,
    "games": make_games,
    "examples": make_examples,
    "cookbook": make_cookbook,
    "curves": make_curves,
}


def main(names):
    if unknown := set(names) - MAKERS.keys():
        sys.exit(f"There are no pictures called {', '.join(unknown)}. There are: {', '.join(MAKERS)}.")
    for name in names or MAKERS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["TUMBLEBOX_HOME"] = home
            maker = multiprocessing.get_context("spawn").Process(target=MAKERS[name])  # Each opens its own window.
            maker.start()
            maker.join()
        if maker.exitcode:
            sys.exit(f"The pictures of {name} were not made.")


if __name__ == "__main__":
    main(sys.argv[1:])
