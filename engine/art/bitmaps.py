"""PNG, JPEG and WebP to pixels."""

from PIL import Image, ImageChops, ImageFile, ImageOps

from engine.art.bitmap_headers import opened, reading_bitmap
from engine.art.picture_limits import check_size

_PNG_DEPTH_AT = 24
_WHITE = 255


def decoded(data: bytes) -> Image.Image:
    """A picture as RGBA, turned the way that its camera was held. Raises Unusable."""
    image = opened(data)
    check_size(*image.size)
    with reading_bitmap():
        image.load()
        pixels = _png_pixels(image, data) if image.format == "PNG" else image.convert("RGBA")
        pixels.info = {name: value for name, value in image.info.items() if name != "transparency"}
        ImageOps.exif_transpose(pixels, in_place=True)
    return pixels


def _png_pixels(image: ImageFile.ImageFile, data: bytes) -> Image.Image:
    """Pillow clips 16-bit grey, and compares a transparent colour as if every file had 8 bits."""
    depth = data[_PNG_DEPTH_AT]
    key = image.info.get("transparency")
    if image.mode == "I;16":
        low, high = Image.frombytes("LA", image.size, image.tobytes()).split()
        return _keyed(high, low, None if key is None else (key,))
    if key is not None and image.mode == "RGB" and depth == 16:
        return _keyed(image, _low_bytes(data), key)
    if key is not None and image.mode in ("1", "L") and key < 2**depth:
        image.info["transparency"] = key * _WHITE // (2**depth - 1)
    return image.convert("RGBA")


def _low_bytes(data: bytes) -> Image.Image:
    """Pillow keeps the high byte of each 16-bit colour. Told that the order is the reverse, it keeps the low one."""
    image = opened(data)
    image.tile = [tile._replace(args="RGB;16L") for tile in image.tile]
    return image


def _keyed(high: Image.Image, low: Image.Image, key: tuple[int, ...] | None) -> Image.Image:
    """A 16-bit picture from its two halves, clear where every channel equals the key's."""
    high.info.pop("transparency", None)
    pixels = high.convert("RGBA")
    if key is None:
        return pixels
    alpha = Image.new("L", high.size)
    for high_channel, low_channel, level in zip(high.split(), low.split(), key, strict=True):
        high_byte, low_byte = level.to_bytes(2)
        alpha = ImageChops.lighter(alpha, _white_unless(high_channel, high_byte))
        alpha = ImageChops.lighter(alpha, _white_unless(low_channel, low_byte))
    pixels.putalpha(alpha)
    return pixels


def _white_unless(channel: Image.Image, level: int) -> Image.Image:
    return channel.point(lambda value: 0 if value == level else _WHITE)
