"""Reading a zip, with one error for the many ways in which it can be damaged."""

import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

_ZIP_ERRORS = (BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError, ValueError)


class DamagedZip(ValueError):
    """It is no zip, or not one that can be read."""


def entries_of(path: Path) -> list[ZipInfo]:
    """Its files and folders."""
    try:
        with ZipFile(path) as archive:
            return archive.infolist()
    except _ZIP_ERRORS as error:
        raise DamagedZip(str(error)) from error


def read_member(path: str, name: str, *, most: int) -> bytes:
    """The bytes of one of its files, up to `most` of them."""
    try:
        with ZipFile(path) as archive, archive.open(name) as member:
            return member.read(most)
    except (KeyError, *_ZIP_ERRORS) as error:
        raise DamagedZip(str(error)) from error
