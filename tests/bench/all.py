"""Reruns the benchmarks of docs/performance.md, one after another, but for the GPU's.

DATA holds the collections of docs/quality.md, each with its photos in `images/`, beside `camera/`
and `mnist/`. WORK keeps what the benchmarks share.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
COLLECTIONS = ["birds", "cells", "damage", "bees", "objects"]


def prepare(data, work):
    tools = ["enlarge_library", "patch_library", "embed_files"]
    tools += ["plant_files", "write_tiny_model"]
    subprocess.run([ROOT / "run", "build", *tools], check=True)
    for name in COLLECTIONS:
        if not (work / "photos" / name).exists():
            shutil.copytree(data / name / "images", work / "photos" / name)
    shutil.rmtree(work / "vectors", ignore_errors=True)
    cells = [work / "photos/cells", "--library", work / "cells"]
    subprocess.run([ROOT / "run", "index", *cells], check=True)


def benchmarks(data, work):
    photos = work / "photos"
    sizes = ["1000", "100000", "1000000"]
    million = ["million", work / "tokens.npy", "--photos", photos]
    return [
        ["index_speed", photos / "objects", "--large", data / "camera"],
        ["models", *(photos / name for name in COLLECTIONS)],
        ["slide_speed"],
        ["search_speed", work / "cells"],
        [*million, "--sizes", *sizes, "--keep", work / "vectors"],
        ["published_speed", work / "vectors/100000/library"],
        ["window_speed", work / "cells", photos / "damage"],
        ["mnist", data / "mnist", work / "hog"],
        ["classify_speed", work / "hog.npy"],
        ["saliency_speed"],
        ["rescan_speed"],
        ["table_speed"],
        ["annotations_speed"],
        ["merge_speed", work / "cells"],
        [*million, "--sizes", "5000000", "--parts", "search", "--queries", "20"],
        [*million, "--sizes", "--parts", "regions", "--segments", "16000000"],
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", nargs="+", help="scripts, such as table_speed")
    args = parser.parse_args()
    prepare(args.data, args.work)
    failed = []
    for name, *words in benchmarks(args.data, args.work):
        if args.only is None or name in args.only:
            print(f"\n== {name}", flush=True)
            command = [sys.executable, HERE / f"{name}.py", *words]
            if subprocess.run(command, check=False).returncode != 0:
                failed.append(name)
    if failed:
        raise SystemExit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
