"""Times the real window under Xvfb: first frame, the drawing thread's work, idle CPU, textures.

A frame's work is the wall time that the drawing thread spends taking in replies, uploading
textures, laying out the panels and applying actions. The graphics driver's own time is left out,
since Xvfb draws in software. Build the target enlarge_library first.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from window_driver import Window, display

IDLE_SECONDS = 10


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "library", type=Path, help="of real images in several folders; only read"
    )
    parser.add_argument("folder", type=Path, help="other images, to index meanwhile")
    parser.add_argument("--images", type=int, nargs="+", default=[2000, 100_000])
    parser.add_argument("--screen", type=int, nargs=2, default=[1920, 1080])
    parser.add_argument(
        "--bin", type=Path, default=Path(__file__).parents[2] / "build/release/bin"
    )
    return parser.parse_args()


def say(what, figure):
    print(f"  {what:<28}{figure}", flush=True)


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def frames(window, what, act):
    first = len(window.report["work_ms"])
    act()
    work = sorted(window.report["work_ms"][first:])
    slow = work[len(work) * 99 // 100]
    say(
        what,
        f"median {statistics.median(work):.2f} ms, 99% {slow:.2f} ms, {len(work)} frames",
    )


def scroll(window, turns=150, rest=True):
    window.point(window.find("tile:*").at(0.5, -1.5), rest=rest)
    for _ in range(turns):
        window.send("click", "--repeat", 3, "--delay", 1, 5, rest=False)


def slide(window):
    track = window.find("slider:bench")
    window.drag(*(track.at(abs(step % 40 - 20) / 20) for step in range(150)))


def sweep_map(window):
    area = window.find("map:")
    for step in range(100):
        window.point(area.at(step / 100), rest=False)


def first_frame(window, start):
    """The grid has its tiles, and their first pictures."""
    window.until(lambda: window.all("tile") and window.report["texture_bytes"])
    say("first usable frame", f"{time.perf_counter() - start:.2f} s")
    window.rest()
    say("every picture in view", f"{time.perf_counter() - start:.2f} s")


def measure(args, screen, home, library):
    start = time.perf_counter()
    with Window(args.bin / "akin", screen, home, ["--library", library]) as window:
        first_frame(window, start)
        frames(window, "scrolling", lambda: scroll(window))
        say(
            "textures after scrolling",
            f"{window.report['texture_bytes'] / 2**20:.0f} MiB",
        )
        window.rest()

        window.click("tile:" + window.all("tile")[10])
        window.press("t")
        window.type("bench")
        window.press("Return")
        window.press(*"ynnyny", "Escape")
        frames(window, "sliding", lambda: slide(window))

        window.press("BackSpace")
        start = time.perf_counter()
        window.press("m", rest=False)
        window.find("map:")
        say("first map", f"{time.perf_counter() - start:.2f} s")
        window.rest()
        say("final map", f"{time.perf_counter() - start:.2f} s")
        frames(window, "pointing on the map", lambda: sweep_map(window))
        window.press("g")

        window.point((1, 1))
        before = cpu_seconds(window.process)
        time.sleep(IDLE_SECONDS)
        say(
            "idle",
            f"{(cpu_seconds(window.process) - before) / IDLE_SECONDS:.1%} of a core",
        )

        window.drop(args.folder.resolve())
        window.press("Return", rest=False)
        window.find("Indexing *")
        frames(window, "scrolling while indexing", lambda: scroll(window, rest=False))
        assert window.boxes("Indexing *"), (
            "indexing ended too soon; give a larger folder"
        )


def main():
    args = arguments()
    with tempfile.TemporaryDirectory() as scratch, display(*args.screen) as screen:
        for count in args.images:
            print(f"{count:,} images")
            home = Path(scratch) / "home"
            command = [
                args.bin / "enlarge_library",
                args.library,
                home / "library",
                str(count),
            ]
            subprocess.run(command, check=True)
            measure(args, screen, home, home / "library")
            shutil.rmtree(home)


if __name__ == "__main__":
    main()
