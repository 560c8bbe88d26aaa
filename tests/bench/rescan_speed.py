"""Times `akin index` on a large library with no changes, and with 100 new images in a new folder.

The files are real but sparse, 100 to a folder, and the system has just cached their names. The model
is the tests' tiny one, without regions, so that the time is the scan's and the store's. Build the
targets plant_files and write_tiny_model first.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from timed import run_timed

ROOT = Path(__file__).parents[2]
NEW_IMAGES = 100


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=[1000, 100_000, 1_000_000]
    )
    parser.add_argument(
        "--many-roots", action="store_true", help="index each folder of 100 by itself"
    )
    parser.add_argument("--bin", type=Path, default=ROOT / "build/release/bin")
    parser.add_argument(
        "--akin", help="another build of the program than the one in --bin"
    )
    return parser.parse_args()


def copy_photos(photos, folder):
    folder.mkdir(parents=True)
    for number, photo in enumerate(photos):
        shutil.copy(photo, folder / f"{number}.jpg")


def measure(args, size, folder):
    library, photos, model = folder / "library", folder / "photos", folder / "model"

    def index(title, *words, **expected):
        akin = args.akin or args.bin / "akin"
        run = run_timed([akin, "index", *words, "--library", library, "--json"])
        counts = dict.fromkeys(["added", "changed", "moved", "unchanged", "missing"], 0)
        if run.reply != counts | expected | {"skipped": []}:
            raise SystemExit(f"{title}: {run.output.decode()}")
        if title:
            print(f"{size:>10,}  {title:<32}{run}", flush=True)

    samples = sorted((ROOT / "assets/sample").rglob("*.jpg"))
    subprocess.run([args.bin / "write_tiny_model", model], check=True)
    copy_photos(samples[:1], photos / "first")
    index("", photos / "first", "--model", model, "--no-regions", added=1)
    plant = [args.bin / "plant_files", library, photos, str(size - 1)]
    subprocess.run(plant + ["many-roots"] * args.many_roots, check=True)

    index("all paths' fields, and the index", unchanged=size)
    index("no changes", unchanged=size)
    copy_photos(samples[1 : NEW_IMAGES + 1], folder / "new")
    index(f"{NEW_IMAGES} images in a new folder", folder / "new", added=NEW_IMAGES)


def main():
    args = arguments()
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            measure(args, size, Path(scratch))


if __name__ == "__main__":
    main()
