"""What kind of picture, sound or font a file is, told from its first bytes. Its name may say anything."""

import re
from typing import Literal, NamedTuple

Media = Literal["picture", "sound", "font"]

ENDINGS: dict[str, tuple[str, ...]] = {
    "picture": (".svg", ".svgz", ".png", ".jpg", ".jpeg", ".webp"),
    "sound": (".wav", ".ogg", ".oga", ".mp3", ".flac"),
    "font": (".ttf", ".otf", ".ttc"),
}
"""How the files that can be used are usually named."""
_ADVICE = {
    "picture": "save it as SVG, PNG, JPEG or WebP",
    "sound": "save it as WAV, Ogg Vorbis, MP3 or FLAC",
    "font": "use a TrueType or OpenType font",
}


class Unusable(Exception):
    """A file cannot be drawn or played. The message says why, and what to do."""


class Kind(NamedTuple):
    """A file format."""

    called: str
    media: Media
    signature: bytes
    """A regular expression for how its files start."""


PNG = Kind("a PNG picture", "picture", rb"\x89PNG\r\n\x1a\n")
JPEG = Kind("a JPEG picture", "picture", rb"\xff\xd8\xff")
WEBP = Kind("a WebP picture", "picture", rb"RIFF....WEBP")
SVGZ = Kind("a gzip file", "picture", rb"\x1f\x8b")
SVG = Kind("XML or SVG text", "picture", rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
WAV = Kind("a WAV sound", "sound", rb"(RIFF|RF64)....WAVE")
VORBIS = Kind("an Ogg Vorbis sound", "sound", rb"OggS.{24}\x01vorbis")
FLAC = Kind("a FLAC sound", "sound", rb"fLaC|OggS.{24}\x7fFLAC")
MP3 = Kind("an MP3 sound", "sound", rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")
FONT = Kind("a font", "font", rb"\0\x01\0\0|OTTO|true\0|ttcf")

BITMAPS = (PNG, JPEG, WEBP)
_READ = (*BITMAPS, SVGZ, SVG, WAV, VORBIS, FLAC, MP3, FONT)
_ONLY_NAMED = (
    Kind("a GIF picture", "picture", rb"GIF8"),
    Kind("a BMP picture", "picture", rb"BM"),
    Kind("a TIFF picture", "picture", rb"II\*\0|MM\0\*"),
    Kind("an AVIF picture", "picture", rb"....ftypavi"),
    Kind("a HEIC picture", "picture", rb"....ftyp(hei|mif1)"),
    Kind("a JPEG XL picture", "picture", rb"\xff\x0a|....JXL "),
    Kind("a Photoshop file", "picture", rb"8BPS"),
    Kind("a GIMP file", "picture", rb"gimp xcf"),
    Kind("a PDF file", "picture", rb"%PDF"),
    Kind("an Opus sound", "sound", rb"OggS.{24}OpusHead"),
    Kind("an Ogg file that is not Vorbis", "sound", rb"OggS"),
    Kind("an M4A or MP4 file", "sound", rb"....ftyp"),
    Kind("an AAC sound", "sound", rb"\xff[\xf0\xf1\xf8\xf9]"),
    Kind("an AIFF sound", "sound", rb"FORM....AIF"),
    Kind("a MIDI file", "sound", rb"MThd"),
    Kind("a WMA sound", "sound", rb"\x30\x26\xb2\x75"),
    Kind("a WebM or Matroska file", "sound", rb"\x1a\x45\xdf\xa3"),
    Kind("a WOFF font", "font", rb"wOF[F2]"),
)


def kind_of(data: bytes) -> Kind | None:
    """A file's format, if it is one that has a name here."""
    return next((kind for kind in (*_READ, *_ONLY_NAMED) if re.match(kind.signature, data, re.DOTALL)), None)


def media_of(data: bytes) -> Media:
    """Whether a file is meant as a picture, a sound or a font."""
    kind = kind_of(data)
    return kind.media if kind else "picture"


def readable_kind(media: str, data: bytes) -> Kind:
    """A file's format. Raises Unusable, naming what the file is, unless that is read as this media."""
    kind = kind_of(data)
    if kind is None:
        what = f"in no format of {media} that is known" if data else "empty"
        raise Unusable(f"it is {what}; {_ADVICE[media]}")
    if kind.media != media:
        raise Unusable(f"it is {kind.called}, and a {media} is needed here")
    if kind not in _READ:
        raise Unusable(f"it is {kind.called}; {_ADVICE[media]}")
    return kind
