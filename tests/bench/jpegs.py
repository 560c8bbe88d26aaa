"""Folders of JPEGs to time, all different in content so that no copy can be skipped."""

import io
import itertools
from pathlib import Path

from PIL import Image

SIZE = (640, 480)


def find(folder):
    files = sorted(
        f for f in Path(folder).rglob("*") if f.suffix.lower() in (".jpg", ".jpeg")
    )
    if not files:
        raise SystemExit(f"{folder}: holds no JPEGs")
    return files


def as_it_is(file):
    return file.read_bytes()


def small(file):
    """The file, resized to 640 x 480 unless it is that size already."""
    with Image.open(file) as image:
        if image.size == SIZE:
            return file.read_bytes()
        encoded = io.BytesIO()
        image.convert("RGB").resize(SIZE).save(encoded, "JPEG", quality=90)
    return encoded.getvalue()


def fill(folder, sources, count, read):
    """Writes `count` files, going round the sources. Each gains a comment with its number."""
    folder.mkdir()
    for number, data in zip(range(count), itertools.cycle(map(read, sources))):
        comment = b"\xff\xfe\x00\x0a%08d" % number
        (folder / f"{number:08}.jpg").write_bytes(data[:2] + comment + data[2:])
    return find(folder)
