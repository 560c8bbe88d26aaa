"""Writes MNIST as vectors for `akin import vectors`: OUT.npy, and OUT.csv with `label` and `part`.

The vectors are histograms of oriented gradients (HOG), or else the pixels. Neither is learned.
"""

import argparse
import csv
import gzip
from pathlib import Path

import numpy as np

ORIENTATIONS = 12
CELLS = 6


def read(file, offset):
    return np.frombuffer(gzip.decompress(file.read_bytes()), np.uint8, offset=offset)


def hog(images):
    """Signed gradients, shared between neighbouring orientations and cells; their square roots."""
    down, across = np.gradient(images, axis=(1, 2))
    strength = np.hypot(down, across)
    turn = np.arctan2(down, across) * (ORIENTATIONS / 2 / np.pi)
    pool = np.maximum(
        0, 1 - abs(np.arange(28) - np.linspace(3, 24, CELLS)[:, None]) / 4.2
    )
    planes = []
    for orientation in range(ORIENTATIONS):
        away = abs(
            (turn - orientation + ORIENTATIONS / 2) % ORIENTATIONS - ORIENTATIONS / 2
        )
        planes.append(pool @ (strength * np.maximum(0, 1 - away)) @ pool.T)
    return np.sqrt(np.stack(planes, axis=1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the four original .gz files")
    parser.add_argument("out", type=Path)
    parser.add_argument("--pixels", action="store_true")
    args = parser.parse_args()
    vectors, rows = [], [("path", "label", "part")]
    for stem, part in (("train", "train"), ("t10k", "test")):
        images = read(args.folder / f"{stem}-images-idx3-ubyte.gz", 16).reshape(
            -1, 1000, 28, 28
        )
        for batch in images:
            pixels = batch / np.float32(255)
            vectors.append(
                (pixels if args.pixels else hog(pixels))
                .reshape(len(batch), -1)
                .astype(np.float32)
            )
        labels = read(args.folder / f"{stem}-labels-idx1-ubyte.gz", 8)
        rows += [(f"{part}-{n}", label, part) for n, label in enumerate(labels)]
    np.save(args.out.with_suffix(".npy"), np.concatenate(vectors))
    with args.out.with_suffix(".csv").open("w", newline="") as table:
        csv.writer(table).writerows(rows)


if __name__ == "__main__":
    main()
