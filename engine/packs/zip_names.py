"""The name of an entry in a zip, as its author saw it. Each tool stores it in its own way."""

import struct
import zlib
from zipfile import ZipInfo

_UTF_8_FLAG = 0x800
_ASSUMED_BY_PYTHON = "cp437"
_WINDOWS_CODE_PAGES = ("cp437", "cp850")
"""What Explorer writes in America, and in western Europe."""
_EXTRA_HEADER = struct.Struct("<HH")
_UNICODE_PATH_ID = 0x7075
_UNICODE_PATH_HEADER = struct.Struct("<BI")


def entry_name(entry: ZipInfo) -> str:
    """Its path, with `/` between folders."""
    is_plain = entry.orig_filename.isascii() and not entry.extra
    is_marked = entry.flag_bits & _UTF_8_FLAG
    name = entry.filename if is_plain or is_marked else _unmarked_name(entry)
    return name.replace("\\", "/")


def _unmarked_name(entry: ZipInfo) -> str:
    stored = entry.orig_filename.encode(_ASSUMED_BY_PYTHON)
    try:
        # Info-ZIP and macOS write UTF-8 without saying so.
        return (_unicode_path(entry.extra, stored) or stored).decode()
    except UnicodeDecodeError:
        readings = [stored.decode(code_page) for code_page in _WINDOWS_CODE_PAGES]
        return max(readings, key=lambda name: sum(map(str.isalpha, name)))


def _unicode_path(extra: bytes, stored: bytes) -> bytes | None:
    """The name in UTF-8 that WinRAR, WinZip and 7-Zip add beside the one in a local code page."""
    while len(extra) >= _EXTRA_HEADER.size:
        field_id, size = _EXTRA_HEADER.unpack_from(extra)
        field = extra[_EXTRA_HEADER.size :][:size]
        if field_id == _UNICODE_PATH_ID and len(field) > _UNICODE_PATH_HEADER.size:
            _version, checksum = _UNICODE_PATH_HEADER.unpack_from(field)
            is_current = checksum == zlib.crc32(stored)
            return field[_UNICODE_PATH_HEADER.size :] if is_current else None
        extra = extra[_EXTRA_HEADER.size + size :]
    return None
