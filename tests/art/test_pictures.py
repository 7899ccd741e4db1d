import gzip
import io
import struct
import zlib
from base64 import b64encode
from random import Random

import pytest
from PIL import Image

from engine.art import cache, pictures
from engine.art.media_checks import doubts_about, flaw_in
from engine.art.pictures import MISSING, rasterise

RED = (255, 0, 0, 255)
BLUE = (0, 0, 255, 255)
SQUARE = '<rect width="4" height="4" fill="red"/>'
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = (0, 2, 3, 4, 6)
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
DEPTHS = {GREY: (1, 2, 4, 8, 16), RGB: (8, 16), PALETTE: (1, 2, 4, 8), GREY_ALPHA: (8, 16), RGBA: (8, 16)}
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
SIDE = 9


def svg(body, root='xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"'):
    return f"<svg {root}>{body}</svg>".encode()


def saved(image, form, **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def embedding(data, label="image/png"):
    return svg(f'<image width="4" height="4" href="data:{label};base64,{b64encode(data).decode()}"/>')


def passed_and_drawn(data, width=8, height=8, **options):
    assert flaw_in("picture", data) == ""
    assert doubts_about("picture", data) == ()
    return rasterise(data, width, height, **options)


def chunk(name, body):
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)


def png(rows, colour_type, depth, *, interlaced, extra=b""):
    lines = b""
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in rows[top::down]:
            bits = "".join(f"{sample:0{depth}b}" for pixel in row[left::across] for sample in pixel)
            bits += "0" * (-len(bits) % 8)
            lines += b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    header = struct.pack(">IIBBBBB", SIDE, SIDE, depth, colour_type, 0, 0, interlaced)
    pixels = chunk(b"IDAT", zlib.compress(lines))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra + pixels + chunk(b"IEND", b"")


def meant(pixel, colour_type, depth, key):
    """A pixel's colour by the PNG standard. The palette here is a ramp of red."""
    alpha = 0 if pixel == key else 255
    if colour_type == PALETTE:
        return (pixel[0], 0, 0, alpha)
    levels = [sample * 255 / (2**depth - 1) for sample in pixel]
    if colour_type in (GREY_ALPHA, RGBA):
        alpha = levels.pop()
    return (*(levels * 3)[:3], alpha)


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(
    ("colour_type", "depth", "keyed"),
    [(kind, depth, False) for kind in DEPTHS for depth in DEPTHS[kind]]
    + [(kind, depth, True) for kind in (GREY, RGB, PALETTE) for depth in DEPTHS[kind]],
)
def test_every_kind_of_png_has_the_pixels_that_the_standard_gives(colour_type, depth, keyed, interlaced):
    random = Random(depth)
    pixels = [tuple(random.randrange(2**depth) for _ in range(CHANNELS[colour_type])) for _ in range(SIDE**2)]
    pixels[1] = (pixels[0][0] ^ 1, *pixels[0][1:])  # As near to the transparent colour as can be.
    key = pixels[0] if keyed else None
    extra = b""
    if colour_type == PALETTE:
        extra += chunk(b"PLTE", b"".join(bytes([index, 0, 0]) for index in range(2**depth)))
    if key and colour_type == PALETTE:
        extra += chunk(b"tRNS", b"\xff" * key[0] + b"\0")
    elif key:
        extra += chunk(b"tRNS", b"".join(sample.to_bytes(2) for sample in key))
    rows = [pixels[start : start + SIDE] for start in range(0, SIDE**2, SIDE)]
    image = passed_and_drawn(png(rows, colour_type, depth, interlaced=interlaced, extra=extra), SIDE, SIDE)
    wanted = [level for pixel in pixels for level in meant(pixel, colour_type, depth, key)]
    assert list(image.tobytes()) == pytest.approx(wanted, abs=1)


@pytest.mark.parametrize(
    ("form", "mode", "colour", "seen"),
    [
        ("JPEG", "RGB", "red", RED),
        ("JPEG", "L", 100, (100, 100, 100, 255)),
        ("JPEG", "CMYK", (0, 255, 255, 0), RED),
        ("WEBP", "RGB", "blue", BLUE),
        ("WEBP", "RGBA", (0, 0, 255, 128), (0, 0, 255, 128)),
    ],
)
def test_jpeg_and_webp_are_drawn_alone_and_in_an_svg_under_any_label(form, mode, colour, seen):
    data = saved(Image.new(mode, (16, 16), colour), form, progressive=True)
    for file in (data, embedding(data, "img/png")):
        assert passed_and_drawn(file).getpixel((4, 4)) == pytest.approx(seen, abs=4)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_as_its_camera_was(form):
    photo = Image.new("RGB", (64, 32), "blue")
    photo.paste("red", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[0x0112] = 6  # A quarter turn clockwise, which puts the left at the top.
    image = passed_and_drawn(saved(photo, form, exif=exif), 32, 64)
    assert image.getpixel((2, 2)) == pytest.approx(RED, abs=8)
    assert image.getpixel((2, 60)) == pytest.approx(BLUE, abs=8)


@pytest.mark.parametrize("side", [16, 64, 77])
def test_pixel_art_gains_no_colours(side):
    art = Image.new("RGBA", (8, 8), RED)
    art.putpixel((3, 3), BLUE)
    assert {colour for _, colour in rasterise(saved(art, "PNG"), side, side).getcolors()} == {RED, BLUE}


def test_a_small_photo_is_enlarged_smoothly():
    photo = Image.frombytes("RGB", (40, 40), Random(1).randbytes(4800))
    assert len(rasterise(saved(photo, "PNG"), 160, 160).getcolors(160**2)) > 40**2


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_picture_is_reported_or_drawn(form):
    random = Random(form)
    whole = saved(Image.frombytes("RGB", (16, 16), random.randbytes(768)), form)
    for file in (whole[:-100], embedding(whole[:-100])):
        assert "cut short" in (flaw_in("picture", file) or doubts_about("picture", file)[0])
    for _ in range(60):
        damaged = bytearray(whole)
        damaged[random.randrange(200)] = random.randrange(256)
        data = bytes(damaged)
        is_reported = flaw_in("picture", data) or doubts_about("picture", data)
        assert is_reported or rasterise(data, 8, 8) != rasterise(MISSING, 8, 8)


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_a_picture_past_the_limit_is_refused_alone_or_embedded(form):
    data = saved(Image.new("RGB", (4097, 1)), form)
    for file in (data, embedding(data), gzip.compress(embedding(data))):
        assert "4,097 × 1, and the limit is 4,096" in flaw_in("picture", file)
        assert rasterise(file, 8, 8) == rasterise(MISSING, 8, 8)


REFUSED = {
    "limit of 4 MB": gzip.compress(svg(" " * 5_000_000)),
    "Plain SVG": b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg(""),
    "a GIF picture; save it as": b"GIF89a",
    "a HEIC picture": b"\0\0\0\x18ftypheic",
    "a WAV sound, and a picture is needed": b"RIFF\0\0\0\0WAVE",
    "starts with <html>": b"<html/>",
    "embeds XML or SVG text": embedding(svg(SQUARE)),
    "pixels; scale its pictures down": svg(
        embedding(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + (4096).to_bytes(4) * 2).decode() * 5
    ),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_gives_the_true_cause(words):
    assert words in flaw_in("picture", REFUSED[words])


@pytest.mark.parametrize("folder", ["", "#", "data:image/png"])
@pytest.mark.parametrize(
    "body",
    [
        '<image width="4" height="4" href="{}"/>',
        '<filter id="f"><feImage href="{}"/></filter><rect width="4" height="4" filter="url(#f)"/>',
    ],
)
def test_an_svg_reads_no_other_file(tmp_path, monkeypatch, folder, body):
    monkeypatch.chdir(tmp_path)
    if ":" not in folder:
        (tmp_path / folder).mkdir(exist_ok=True)
    Image.new("RGB", (4, 4), "red").save("other.png")
    data = svg(body.format(f"{folder}/../other.png" if folder else tmp_path / "other.png"))
    assert flaw_in("picture", data) or doubts_about("picture", data)
    assert rasterise(data, 8, 8).getpixel((4, 4)) != RED


DRAWN = {
    "zipped": gzip.compress(svg(SQUARE)),
    "utf-16": svg(SQUARE).decode().encode("utf-16"),
    "latin-1": b'<?xml version="1.0" encoding="ISO-8859-1"?>' + svg(SQUARE + "<title>?</title>").replace(b"?", b"\xe9"),
    "no namespace": svg(SQUARE, root='viewBox="0 0 4 4"'),
    "no prefix": svg(f'<defs><g id="a" inkscape:label="&quot;&lt;">{SQUARE}</g></defs><use xlink:href="#a"/>'),
    "hyperlink": svg(f'<a href="page.html">{SQUARE}</a>'),
    "style sheet": svg(
        '<style><![CDATA[svg > .a { fill: rgb(255, 0, 0) }]]></style><rect class="a" width="4" height="4"/>'
    ),
}


@pytest.mark.parametrize("name", DRAWN)
def test_an_svg_is_drawn_however_it_was_saved(name):
    assert passed_and_drawn(DRAWN[name]).getpixel((4, 4)) == RED


@pytest.mark.parametrize(
    "hidden",
    [
        'display="none"',
        'style="display:none"',
        'style="display: none !important;"',
        'visibility="hidden"',
        'style="opacity:0"',
        'opacity="0"',
        'id="by-sheet"',
    ],
)
def test_a_pose_shows_however_it_was_hidden(hidden):
    posed = f'<g class="if-south" {hidden}><rect width="4" height="4" fill="blue"/></g>'
    data = svg(f"<style>#by-sheet{{display:none}}</style>{SQUARE}{posed}")
    assert passed_and_drawn(data, pose="north").getpixel((4, 4)) == RED
    assert passed_and_drawn(data, pose="south").getpixel((4, 4)) == BLUE


def test_a_pose_hides_a_layer_whose_style_shows_it():
    data = svg(f'{SQUARE}<rect class="unless-blink" style="display:inline" width="4" height="4" fill="blue"/>')
    assert rasterise(data, 8, 8, pose="blink").getpixel((4, 4)) == RED


@pytest.mark.parametrize(
    ("body", "remedy"),
    [
        ('<rect fill="var(--c, red)"/>', "in place of var"),
        ("<flowRoot/>", "Object to Path"),
        ("<foreignObject/>", "save it as a PNG"),
        ('<rect style="fill: oklch(0.7 0.2 30)"/>', "#rrggbb"),
        ("<style>rect { stroke: rgb(255 0 0 / 50%) }</style>", "#rrggbb"),
        ("<style>:root { fill: red }</style>", "select by class"),
        ('<rect style="transform: rotate(45deg)"/>', "no units"),
        ('<rect style="clip-path: circle(20%)"/>', "<clipPath>"),
        ('<rect fill="url(#gone)"/>', "#gone"),
        ("<rect><animate/></rect>", "use poses"),
        ("<text>夜</text>", "has 夜"),
        ('<text font-family="Papyrus">a</text>', "drawn in Lato"),
    ],
)
def test_what_would_be_drawn_wrongly_gets_a_warning_with_its_remedy(body, remedy):
    assert flaw_in("picture", svg(body)) == ""
    [doubt] = doubts_about("picture", svg(body))
    assert remedy in doubt


def test_an_svg_that_resvg_refuses_gets_a_warning():
    [doubt] = doubts_about("picture", svg(SQUARE, root='width="0" height="0"'))
    assert "blank square" in doubt


def test_the_cache_serves_nothing_that_another_decoder_drew(monkeypatch):
    data = svg(SQUARE + "<desc>cached</desc>")
    with monkeypatch.context() as older:
        older.setattr(pictures, "_DECODERS", "older")
        older.setattr(pictures, "_drawn", lambda *_: Image.new("RGBA", (8, 8), BLUE))
        assert rasterise(data, 8, 8).getpixel((4, 4)) == BLUE
    with monkeypatch.context() as release:
        release.setattr(cache, "_EDITION", b"1")
        cache.keep(b"pixels 8 8   " + data, bytes(BLUE) * 64)
    assert rasterise(data, 8, 8).getpixel((4, 4)) == RED
