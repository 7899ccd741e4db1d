"""Opening a PNG, JPEG or WebP with Pillow, as far as its header."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import ImageFile

from engine.art.file_kinds import JPEG, PNG, Unusable, kind_of


@contextmanager
def reading_bitmap() -> Iterator[None]:
    """Turns each of Pillow's ways of finding a file broken into Unusable."""
    try:
        yield
    except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
        raise Unusable(f"it is cut short or damaged ({error}); copy or export it again") from error


def opened(data: bytes) -> ImageFile.ImageFile:
    """A picture whose pixels have not been decoded yet."""
    with reading_bitmap():
        return _reader_for(data)(io.BytesIO(data))


def _reader_for(data: bytes) -> type[ImageFile.ImageFile]:
    # `Image.open` would import every format, and refuse a huge picture without giving its size.
    kind = kind_of(data)
    if kind is PNG:
        from PIL.PngImagePlugin import PngImageFile

        return PngImageFile
    if kind is JPEG:
        from PIL.JpegImagePlugin import JpegImageFile

        return JpegImageFile
    from PIL.WebPImagePlugin import WebPImageFile

    return WebPImageFile
