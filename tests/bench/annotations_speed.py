"""Times importing a large COCO file, beside pycocotools loading it.

The file has seeded polygons of 30 corners, seven to an image, much as COCO's own does.
"""

import argparse
import json
import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from timed import run_timed

BYTES_PER_IMAGE = 4000


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument(
        "--akin", default=Path(__file__).parents[2] / "build/release/bin/akin"
    )
    return parser.parse_args()


def shape():
    x, y = random.uniform(100, 540), random.uniform(100, 380)
    ring = []
    for corner in range(30):
        radius, angle = random.uniform(60, 100), corner * math.tau / 30
        ring += [x + radius * math.cos(angle), y + radius * math.sin(angle)]
    members = {
        "segmentation": [[round(number, 2) for number in ring]],
        "bbox": [round(x - 100, 2), round(y - 100, 2), 200, 200],
        "area": 20000.5,
        "iscrowd": 0,
        "category_id": random.randrange(80),
    }
    return json.dumps(members, separators=(",", ":"))[:-1]


def write_coco(file, count):
    shapes = [shape() for _ in range(1000)]
    head = {
        "images": [
            {"id": i, "file_name": f"{i}.jpg", "width": 640, "height": 480}
            for i in range(count)
        ],
        "categories": [{"id": i, "name": f"kind{i}"} for i in range(80)],
    }
    with file.open("w") as out:
        out.write(json.dumps(head)[:-1] + ',"annotations":[')
        for i in range(7 * count):
            ids = f',"id":{i},"image_id":{random.randrange(count)}}}'
            out.write(("," if i else "") + random.choice(shapes) + ids)
        out.write("]}")


def measure(name, command):
    print(f"{name:<22}{run_timed(command, quiet=True)}", flush=True)


def main(args, folder):
    random.seed(1)
    count = args.megabytes * 1_000_000 // BYTES_PER_IMAGE
    coco, vectors, table = (folder / name for name in ("a.json", "v.npy", "v.csv"))
    write_coco(coco, count)
    np.save(vectors, np.random.default_rng(1).random((count, 2), np.float32))
    table.write_text("path\n" + "".join(f"{i}.jpg\n" for i in range(count)))

    def akin(*words):
        return [args.akin, *words, "--library", folder / "library"]

    subprocess.run(akin("import", "vectors", vectors, "--table", table), check=True)
    print(f"{coco.stat().st_size / 1e6:.0f} MB, {7 * count:,} annotations", flush=True)
    measure("akin import", akin("import", "annotations", coco))
    load = "import sys; from pycocotools.coco import COCO; COCO(sys.argv[1])"
    measure("pycocotools, loading", [sys.executable, "-c", load, coco])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments(), Path(scratch))
