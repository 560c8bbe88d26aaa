"""Times a library of a million real vectors: importing, searching, and every command that needs no
pixels. TOKENS.npy holds the patch tokens of about 4,000 images, and is made from --photos if absent.

Each search is a whole round trip through `akin search --batch`, for 50 results. Its recall is
against the same query with `exact`.
"""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import jpegs
import numpy as np
from timed import run_timed

BIN = Path(__file__).parents[2] / "build/release/bin"


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", type=Path)
    parser.add_argument("--photos", type=Path, help="JPEGs, for tokens and for regions")
    parser.add_argument("--sizes", type=int, nargs="*", default=[1_000_000])
    parser.add_argument("--parts", nargs="+", default=["search", "commands", "regions"])
    parser.add_argument("--segments", type=int, default=1_000_000, help="for regions")
    parser.add_argument("--queries", type=int, default=40)
    parser.add_argument("--bin", type=Path, default=BIN)
    parser.add_argument("--keep", type=Path, help="reuse the libraries in this folder")
    return parser.parse_args()


def make_tokens(photos, file):
    import torch
    from baselines import Model, Pixels

    model = Model("facebook/dinov2-small")
    files = sorted(random.Random(0).sample(jpegs.find(photos), 4000))
    with torch.inference_mode():
        tokens = [
            model.vit((pixels.float() - 115) / 58)
            .last_hidden_state[:, 1:]
            .flatten(0, 1)
            for pixels in torch.utils.data.DataLoader(Pixels(files, model), 8)
        ]
    np.save(file, torch.cat(tokens).numpy())


def write_collection(tokens, size, folder):
    """Past the tokens that there are, a row is a blend of two neighbouring ones."""
    chosen = np.random.default_rng(0)
    shape = (size, tokens.shape[1])
    rows = np.lib.format.open_memmap(folder / "rows.npy", "w+", "f4", shape)
    stride = max(1, len(tokens) // size)
    for first in range(0, size, 50_000):
        numbers = np.arange(first, min(size, first + 50_000))
        at = numbers * stride % len(tokens)
        block = tokens[at]
        if numbers[-1] >= len(tokens):
            share = chosen.uniform(0.2, 0.8, (len(at), 1)).astype("f4")
            block += share * (tokens[at - chosen.choice([1, 2, 16], len(at))] - block)
        rows[numbers[0] : numbers[-1] + 1] = block
    lots = chosen.integers(0, 10_000, size)
    areas = chosen.uniform(0, 1000, size)
    with open(folder / "rows.csv", "w") as table:
        table.write("path,lot,eighth,label,area\n")
        for n, lot in enumerate(lots):
            eighth = 8 * n // size
            label = f"class{eighth}" if lot < max(200, 5e6 // size) else ""
            table.write(f"v{n},{lot},{eighth},{label},{areas[n]:.4f}\n")
    rows.flush()


class Akin:
    def __init__(self, args, library):
        self.start = [args.bin / "akin"]
        self.end = ["--library", library, "--json"]

    def timed(self, *words):
        took = run_timed([*self.start, *words, *self.end], quiet=True)
        return f"{took.seconds:7.2f} s ({took.processor:.2f} s of processor)"

    def __enter__(self):
        self.batch = subprocess.Popen(
            [*self.start, "search", "--batch", "-", *self.end],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        return self

    def __exit__(self, *_):
        self.batch.communicate()

    def ask(self, query):
        start = time.perf_counter()
        print(json.dumps({"k": 50} | query), file=self.batch.stdin, flush=True)
        reply = json.loads(self.batch.stdout.readline())
        took = 1000 * (time.perf_counter() - start)
        if "error" in reply:
            raise SystemExit(reply["error"])
        return [result["path"] for result in reply["results"]], took

    def unmapped_megabytes(self):
        status = Path(f"/proc/{self.batch.pid}/status").read_text()
        return int(status.split("RssAnon:")[1].split()[0]) // 1024


def measure(akin, kinds, count, scan=None):
    # All the timing comes first, since an exact scan would page every vector in for it.
    asked = {name: [kind() for _ in range(count + 1)] for name, kind in kinds.items()}
    replies = {name: [akin.ask(q) for q in queries] for name, queries in asked.items()}
    print(f"memory that is not a mapped file: {akin.unmapped_megabytes()} MB")
    for name, queries in asked.items():
        times = [took for _, took in replies[name][1:]]
        exact = [set(akin.ask(query | {"exact": True})[0]) for query in queries]
        recall = statistics.mean(
            len(best.intersection(found)) / len(best) if best else float(not found)
            for best, (found, _) in zip(exact, replies[name])
        )
        median = statistics.median(times)
        slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
        faster = f"{scan / median:6.1f} times NumPy" if scan else ""
        print(
            f"{name:<34}{median:6.1f} ms median{slow:6.1f} ms at 95%"
            f"{replies[name][0][1]:7.1f} ms first  recall {recall:.3f}{faster}",
            flush=True,
        )


def numpy_scan(file):
    rows = np.load(file)
    times = []
    for query in rows[:11]:
        start = time.perf_counter()
        scores = rows @ query
        best = np.argpartition(scores, -50)[-50:]
        best[np.argsort(-scores[best])]
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def teach(akin, names, chosen):
    """Concepts that one run of images has, as a folder of examples would give."""
    for concept in "abc":
        first = chosen.randrange(len(names) - len(names) // 50)
        examples = chosen.sample(names[first : first + len(names) // 50], 20)
        akin.timed("concept", "add", concept, "--positive", *examples)
    return lambda: {"concepts": {chosen.choice("abc"): chosen.uniform(-1, 1)}}


def searches(akin, size, rows, count):
    chosen = random.Random(0)
    names = [f"v{n}" for n in range(size)]
    slider = teach(akin, names, chosen)
    scan = numpy_scan(rows)
    print(f"NumPy scan: {scan:.1f} ms")
    print("opening, to the first result", akin.timed("search", "v1"))

    def image():
        return {"image": chosen.choice(names)}

    def marked():
        query = image()
        marks = chosen.sample(akin.ask(query | {"k": 200})[0], 10)
        return query | {"like": marks[:5], "unlike": marks[5:]}

    def scattered():
        marks = chosen.sample(names, 10)
        return image() | {"like": marks[:5], "unlike": marks[5:]}

    def within(where):
        return lambda: marked() | slider() | {"where": where}

    kinds = {
        "an image": image,
        "a slider step": lambda: image() | slider(),
        "marks on results, and a slider": lambda: marked() | slider(),
        "marks anywhere, and a slider": lambda: scattered() | slider(),
        "a filter that keeps 50%": within("lot < 5000"),
        "a filter that keeps 5%": within("lot < 500"),
        "a filter that keeps 1%": within("lot < 100"),
        "a filter that keeps 0.01%": within("lot = 7"),
        "a filter that follows the images": within("eighth >= 4"),
        "a new filter each time": lambda: within(f"lot < {chosen.randrange(9999)}")(),
        "the same, on a measurement": lambda: within(
            f"area < {chosen.randrange(999)}"
        )(),
    }
    with akin:
        for concept in "abc":
            akin.ask({"concepts": {concept: 1}})
        measure(akin, kinds, count, scan)


def commands(akin, tokens, folder):
    np.save(folder / "more.npy", tokens[:100] * 0.5 + tokens[100:200] * 0.5)
    names = "".join(f"more{time.time_ns()}-{n}\n" for n in range(100))
    (folder / "more.csv").write_text("path\n" + names)
    for words in [
        ["info"],
        ["concept", "add", "d", "--positive", "v1", "v2", "v3", "v4"],
        ["concept", "show", "d"],
        ["search", "v1", "--suggest", "8", "--paths", "4"],
        ["search", "v1", "--one-per", "lot", "--other", "eighth", "--ignore", "eighth"],
        ["train", "kind", "--label", "label"],
        ["predict", "kind", "v5"],
        ["predict", "kind"],
        ["explain", "v5", "--classifier", "kind"],
        ["duplicates"],
        ["export", "table", "-o", folder / "out.csv"],
        ["import", "table", folder / "out.csv"],
        ["export", "vectors", "-o", folder / "out.npy"],
        ["import", "vectors", folder / "more.npy", "--table", folder / "more.csv"],
    ]:
        shown = " ".join(getattr(word, "name", word) for word in words)
        print(f"{shown[:44]:<46}", akin.timed(*words), flush=True)
    (folder / "out.npy").unlink()


def regions(args, folder):
    photos = jpegs.find(args.photos)
    chosen = random.Random(0)
    library = folder / f"regions-{args.segments}"
    if not library.exists():
        (folder / "one").mkdir(parents=True, exist_ok=True)
        (folder / "one/a.jpg").write_bytes(photos[0].read_bytes())
        Akin(args, folder / "model").timed("index", folder / "one")
        tool = args.bin / "patch_library"
        images = str(args.segments // 16)
        took = run_timed([tool, folder / "model", args.tokens, library, images])
        print(f"storing and indexing the regions: {took.seconds:.0f} s", flush=True)
    akin = Akin(args, library)
    with akin:
        names = akin.ask({"k": 10**9})[0]
    slider = teach(akin, names, chosen)
    print(f"\n{16 * len(names):,} region vectors")
    drawn = []

    def region():
        if len(drawn) < 20:
            query = {"image": str(chosen.choice(photos)), "region": [20, 20, 80, 80]}
            drawn.append((query, akin.ask(query)[0]))  # Embeds it.
        return chosen.choice(drawn)

    def marked():
        query, results = region()
        marks = chosen.sample(results, 10)
        return query | {"like": marks[:5], "unlike": marks[5:]}

    kinds = {
        "a region, once embedded": lambda: region()[0],
        "marks on a region": marked,
        "a slider step on a region": lambda: region()[0] | slider(),
    }
    with akin:
        measure(akin, kinds, args.queries)


def main(args, folder):
    if not args.tokens.exists():
        make_tokens(args.photos, args.tokens)
    tokens = np.load(args.tokens, mmap_mode="r")
    for size in args.sizes:
        print(f"\n{size:,} vectors", flush=True)
        place = folder / str(size)
        akin = Akin(args, place / "library")
        if not place.exists():
            place.mkdir(parents=True)
            write_collection(tokens, size, place)
            table = ["--table", place / "rows.csv"]
            took = akin.timed("import", "vectors", place / "rows.npy", *table)
            print("importing, and building the index", took, flush=True)
        if "search" in args.parts:
            searches(akin, size, place / "rows.npy", args.queries)
        if "commands" in args.parts:
            commands(akin, tokens, place)
    if "regions" in args.parts and args.photos:
        regions(args, folder)


if __name__ == "__main__":
    options = arguments()
    with tempfile.TemporaryDirectory() as scratch:
        main(options, options.keep or Path(scratch))
