"""Times each kind of search on a copy of an indexed library, as a script would meet it.

Each time is a whole round trip through `akin search --batch`, for 50 results.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library")
    parser.add_argument("--queries", type=int, default=40)
    parser.add_argument(
        "--akin", default=Path(__file__).parents[2] / "build/release/bin/akin"
    )
    return parser.parse_args()


def timed(function, *values):
    start = time.perf_counter()
    function(*values)
    return 1000 * (time.perf_counter() - start)


def report(name, times):
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{name:<28}{statistics.median(times):9.1f} ms median{slow:9.1f} ms at 95%",
        flush=True,
    )


def main(args, library):
    def command(*words):
        return [args.akin, *words, "--library", library, "--json"]

    def run(*words):
        return json.loads(
            subprocess.run(command(*words), capture_output=True, check=True).stdout
        )

    info = run("info")
    print(f"{info['images']} images, {info['model']}")
    paths = [result["path"] for result in run("search", "-k", "5000")["results"]]
    chosen = random.Random(0)
    images = chosen.sample(paths, args.queries)
    run("concept", "add", "timed", "--positive", *chosen.sample(paths, 50))
    report("a whole process", [timed(run, "search", image) for image in images[:10]])

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command("search", "--batch", "-"), **pipes) as batch:

        def ask(query):
            print(json.dumps({"k": 50, **query}), file=batch.stdin, flush=True)
            reply = batch.stdout.readline()
            if reply.startswith('{"error"'):
                raise SystemExit(reply)

        def marks():
            marked = chosen.sample(paths, 30)
            return {"like": marked[:15], "unlike": marked[15:]}

        def slider():
            return {"concepts": {"timed": chosen.uniform(-1, 1)}}

        def region():
            return {"region": [30, 30, 80, 80]}

        kinds = {
            "an image": dict,
            "30 marks": marks,
            "a slider step": slider,
            "marks and a slider": lambda: marks() | slider(),
        }
        if info["regions"]:
            # The later ones follow a region that has been drawn, so its crop is embedded already.
            kinds["a new region"] = region
            kinds["marks on a region"] = lambda: region() | marks()
            kinds["a slider step on a region"] = lambda: region() | slider()
        for name, kind in kinds.items():
            ask({"image": paths[0]} | kind())
            report(name, [timed(ask, {"image": image} | kind()) for image in images])
        batch.stdin.close()


if __name__ == "__main__":
    options = arguments()
    with tempfile.TemporaryDirectory() as scratch:
        main(options, shutil.copytree(options.library, Path(scratch) / "library"))
