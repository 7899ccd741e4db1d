import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.packs.text_files import decode
from engine.packs.toml_document import Document

ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "cp1252"]
WESTERN = ["Café", "€5", "ÀÉÎ", "° ÀÉÎ", "™©®", "“naïve” – œuf…"]
STRAY = '[brood.level.pond]\r\ntitle = "Łódź “Ábel”"\r\n'.encode() + b"# caf\xe9\r\nmax_moves = 4\r\n"


@given(st.sampled_from([b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"a\0", b"\0a"]), st.binary(max_size=40))
@example(b"", STRAY)
@example(b"\xff\xfe", b"a\0\0\xd8")
def test_any_bytes_are_written_back_as_they_were(start, rest):
    stored = decode(start + rest)
    assert stored.encode(stored.text) == start + rest


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_short_files_are_not_taken_for_another_encoding(encoding):
    titles = WESTERN if encoding == "cp1252" else [*WESTERN, "日本語", "🐦", "Привет"]
    for text in (f'[pack]\ntitle = "{title}"{end}' for title in titles for end in ("", "\n")):
        stored = decode(text.encode(encoding))
        assert (stored.text, stored.encoding, stored.bom) == (text, encoding, "")


@pytest.mark.parametrize("encoding", ENCODINGS[:3])
@pytest.mark.parametrize("text", ["", 'a = "é"\r\n'])
def test_a_byte_order_mark_is_kept_apart(encoding, text):
    stored = decode(f"\ufeff{text}".encode(encoding))
    assert (stored.text, stored.encoding, stored.bom) == (text, encoding, "\ufeff")


@pytest.mark.parametrize("bom", [b"", b"\xef\xbb\xbf"])
def test_a_file_with_a_stray_byte_opens_and_is_warned_of_at_that_byte(bom):
    document = Document("pond.toml", bom + STRAY)
    [warning] = document.diagnostics
    assert (warning.severity, warning.line, warning.column) == ("warning", 3, 6)
    assert document.data["brood"]["level"]["pond"]["max_moves"] == 4
