"""Times importing, importing again, exporting and undoing a large table, and importing vectors.

The library is made of short random vectors, so that the time is the table's and the store's. Its
names are paths of the usual length, and the table lists them in another order.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from timed import run_timed


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument(
        "--akin", default=Path(__file__).parents[2] / "build/release/bin/akin"
    )
    return parser.parse_args()


def write(file, header, lines):
    with file.open("w") as table:
        table.write(header + "\n")
        table.writelines(line + "\n" for line in lines)
    return file


def main(args, folder):
    def timed(title, *words):
        run = run_timed([args.akin, *words, "--library", folder / "library", "--json"])
        print(f"{title:<44}{run}", flush=True)
        return run.reply

    def name(n):
        return f"/data/survey/site-{n % 500}/IMG_{n:07}.jpg"

    rows = args.rows
    random = np.random.default_rng(1)
    np.save(folder / "rows.npy", random.standard_normal((rows, 8), dtype=np.float32))
    write(folder / "rows.csv", "path,id", (f"{name(n)},{n}" for n in range(rows)))
    order = random.permutation(rows).tolist()
    labels = write(
        folder / "labels.csv",
        "path,label,size,date",
        (
            f"{name(n)},class {n % 40},{n / 7:.2f},2024-03-{n % 28 + 1:02}"
            for n in order
        ),
    )
    by_name = write(
        folder / "names.csv", "file,a", (f"IMG_{n:07}.jpg,{n % 9}" for n in order)
    )
    by_id = write(folder / "ids.csv", "id,b", (f"{n},{n % 9}" for n in order))

    timed(
        "vectors with 1 field, and their index",
        "import",
        "vectors",
        folder / "rows.npy",
    )
    reply = timed("3 fields, joined on the path", "import", "table", labels)
    assert reply["changed"] == 3 * rows
    timed("export of 4 fields", "export", "table", "-o", folder / "out.csv")
    reply = timed("that export, imported", "import", "table", folder / "out.csv")
    assert (reply["matched"], reply["changed"]) == (rows, 0)
    reply = timed("1 field, joined on the file name", "import", "table", by_name)
    assert reply["changed"] == rows
    reply = timed("1 field, joined on a field", "import", "table", by_id, "--on", "id")
    assert reply["changed"] == rows
    assert timed("undoing that", "import", "undo")["changed"] == rows


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments(), Path(scratch))
