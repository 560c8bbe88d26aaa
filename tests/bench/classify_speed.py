"""Times training against scikit-learn's logistic regression, and explaining an indexed image.

The vectors come from a .npy file whose rows a table names and labels, as for
`akin import vectors`. The first 10,000 are learned from, and up to as many more are the test.
"""

import argparse
import csv
import json
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

LEARNED = 10_000
CONCEPTS = 6


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors", help="FILE.npy, with a `label` column in FILE.csv")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument(
        "--akin", default=Path(__file__).parents[2] / "build/release/bin/akin"
    )
    return parser.parse_args()


def fastest(runs, function):
    """Seconds on the clock, and the function's result."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = function()
        times.append(time.perf_counter() - start)
    return min(times), result


def main(args, folder):
    def akin(*words):
        command = [args.akin, *words, "--library", folder / "library", "--json"]
        lines = subprocess.run(command, capture_output=True, check=True).stdout
        return [json.loads(line) for line in lines.splitlines()]

    vectors = np.load(args.vectors)[: 2 * LEARNED]
    with Path(args.vectors).with_suffix(".csv").open(newline="") as table:
        labels = np.array([row["label"] for row in csv.DictReader(table)])[
            : len(vectors)
        ]
    np.save(folder / "rows.npy", vectors)
    with (folder / "rows.csv").open("w", newline="") as table:
        rows = ((n, label if n < LEARNED else "") for n, label in enumerate(labels))
        csv.writer(table).writerows([("path", "label"), *rows])
    akin("import", "vectors", folder / "rows.npy", "--table", folder / "rows.csv")

    baselines = {
        "scikit-learn": LogisticRegression(max_iter=1000),
        "scikit-learn, standardised": make_pipeline(
            StandardScaler(), LogisticRegression(max_iter=1000)
        ),
    }
    for name, model in baselines.items():
        fit = partial(model.fit, vectors[:LEARNED], labels[:LEARNED])
        seconds, _ = fastest(args.runs, fit)
        with threadpool_limits(1):  # Its threads can cost more than they give.
            seconds = min(seconds, fastest(args.runs, fit)[0])
        accuracy = model.score(vectors[LEARNED:], labels[LEARNED:])
        print(f"{name:<28}{seconds:7.2f} s, accuracy {accuracy:.4f}; one fit")

    for head in ("linear", "auto"):
        words = ("train", "bench", "--label", "label", "--head", head)
        seconds, (report,) = fastest(args.runs, partial(akin, *words))
        lines = akin("predict", "bench")
        accuracy = statistics.mean(
            line["label"] == labels[int(line["path"])] for line in lines
        )
        print(
            f"{'akin, --head ' + head:<28}{report['fit_seconds']:7.2f} s, accuracy {accuracy:.4f}; "
            f"one fit. With validation and trust {report['seconds']:.2f} s, "
            f"and the whole command {seconds:.2f} s"
        )

    for label in np.unique(labels)[:CONCEPTS]:
        members = np.flatnonzero(labels[:LEARNED] == label)[:30]
        akin("concept", "add", f"like {label}", "--positive", *map(str, members))
    images = [str(n) for n in range(LEARNED, len(vectors))[:200]]
    for name, more in {
        "alone": (),
        "with its prediction": ("--classifier", "bench"),
    }.items():
        first, *rest = [line["ms"] for line in akin("explain", *images, *more)]
        print(
            f"explaining an image, {name}: {statistics.median(rest):.2f} ms median; the first, which loads, {first:.0f} ms"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments(), Path(scratch))
