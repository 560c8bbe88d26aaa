"""Times publishing a library on PostgreSQL and searching it.

The library is one that million.py kept. Recall is against the library's own exact search. The
servers are those in $AKIN_SERVERS, or else new ones on loopback.
"""

import argparse
import os
import random
import socket
import statistics
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from million import BIN, Akin

ENVIRONMENT = Path(os.environ.get("AKIN_ENV", BIN.parents[1] / "env")).resolve()
# PostgreSQL refuses to run as root.
UNPRIVILEGED = {"user": 65534, "group": 65534, "extra_groups": []}


@contextmanager
def server():
    """The address of a new server, which lasts as long as the block."""
    with tempfile.TemporaryDirectory() as folder:
        owner = UNPRIVILEGED if os.geteuid() == 0 else {}
        os.chown(folder, owner.get("user", -1), -1)

        def run(program, *words):
            command = [ENVIRONMENT / "bin" / program, "-D", "data", *words]
            subprocess.run(
                command, cwd=folder, stdout=subprocess.DEVNULL, check=True, **owner
            )

        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        password = os.urandom(16).hex()
        Path(folder, "password").write_text(password)
        run("initdb", "--no-sync", "-U", "akin", "-A", "password", "--pwfile=password")
        options = f"-h 127.0.0.1 -p {port} -k '' -c shared_buffers=2GB"
        run("pg_ctl", "start", "--log=log", "-o", options)
        try:
            yield f"postgresql://akin:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def measure(args):
    chosen = random.Random(0)
    local = Akin(args, args.library)
    remote = Akin(args, args.library)
    remote.end += ["--published", "bench"]
    with local:
        names = local.ask({"k": 10**9})[0]
    local.timed("concept", "add", "p", "--positive", *chosen.sample(names[:2000], 20))
    print(f"publishing {len(names):,} images", local.timed("publish", "bench"))

    def image():
        return {"image": chosen.choice(names)}

    def slider():
        return {"concepts": {"p": chosen.uniform(-1, 1)}}

    def marked(anywhere=False):
        query = image()
        marks = chosen.sample(
            names if anywhere else local.ask(query | {"k": 200})[0], 10
        )
        return query | slider() | {"like": marks[:5], "unlike": marks[5:]}

    kinds = {
        "an image": image,
        "a slider step": lambda: image() | slider(),
        "marks on results, and a slider": marked,
        "marks anywhere, and a slider": lambda: marked(anywhere=True),
        "a filter that keeps 50%": lambda: marked() | {"where": "lot < 5000"},
        "with `exact`": lambda: marked() | {"exact": True},
    }
    with local, remote:
        for name, kind in kinds.items():
            times, recalls = [], []
            for query in [kind() for _ in range(args.queries)]:
                found, took = remote.ask(query)
                exact = local.ask(query | {"exact": True})[0]
                times.append(took)
                recalls.append(len(set(found) & set(exact)) / len(exact))
            slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
            print(
                f"{name:<32}{statistics.median(times):7.1f} ms median{slow:7.1f} ms at 95%"
                f"  recall {statistics.mean(recalls):.3f}",
                flush=True,
            )
    local.timed("publish", "bench", "--remove")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--queries", type=int, default=150)
    parser.add_argument("--servers", type=int, default=2, help="how many to start")
    parser.add_argument("--bin", type=Path, default=BIN)
    args = parser.parse_args()
    with ExitStack() as stack:
        if not os.environ.get("AKIN_SERVERS"):
            started = [stack.enter_context(server()) for _ in range(args.servers)]
            os.environ["AKIN_SERVERS"] = " ".join(started)
        measure(args)


if __name__ == "__main__":
    main()
