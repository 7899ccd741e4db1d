"""The icon of the program's windows. `python run.py pictures` draws both files from the logo."""

from pathlib import Path

from PIL import Image

PNG_FILE = Path(__file__).with_suffix(".png")
ICO_FILE = Path(__file__).with_suffix(".ico")
"""Windows takes only this kind."""


def program_icon() -> Image.Image:
    """The icon's pixels."""
    with Image.open(PNG_FILE, formats=["PNG"]) as picture:
        pixels: Image.Image = picture.convert("RGBA")
    return pixels
