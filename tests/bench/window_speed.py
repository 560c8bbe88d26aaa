"""Times every panel of the real window under Xvfb, with its frames, idle CPU and textures.

An action is timed from just before its event is sent, until its answer has been drawn ("shown") and
until every worker has finished ("at rest"). Both include xdotool and Xvfb's drawing in software,
which "a key that does nothing" measures. "listed" is the time that the grid's new contents took.

A frame's work is the wall time that the drawing thread spends taking in replies, uploading
textures, laying out the panels and applying actions. The graphics driver's own time is left out.
Build the target enlarge_library first.
"""

import argparse
import math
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
COPIES_SECONDS = 60
CLICK = ("click", 1)
RETURN = ("key", "Return")


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "library", type=Path, help="of real images in several folders; only read"
    )
    parser.add_argument("folder", type=Path, help="other images, to index meanwhile")
    parser.add_argument(
        "--images", type=int, nargs="+", default=[1000, 100_000, 1_000_000]
    )
    parser.add_argument("--screen", type=int, nargs=2, default=[1920, 1080])
    parser.add_argument(
        "--bin", type=Path, default=Path(__file__).parents[2] / "build/release/bin"
    )
    return parser.parse_args()


def say(what, figure):
    print(f"  {what:<32}{figure}", flush=True)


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


def act(window, event, shows=None, rest=True):
    """Milliseconds by name. `shows` is a name or a condition; by default, the next frame."""
    fences, listings = window.report["fences"], len(window.report["listing_ms"])
    start = time.perf_counter()
    window.xdotool(*event, "key", "F12")
    window.until(lambda: window.report["fences"] > fences)
    if shows:
        window.find(shows) if isinstance(shows, str) else window.until(shows)
    times = {"shown": 1000 * (time.perf_counter() - start)}
    if rest:
        window.rest()
        times["at rest"] = 1000 * (time.perf_counter() - start)
    if listed := window.report["listing_ms"][listings:]:
        times["listed"] = max(listed)
    return times


def tell(what, *runs):
    """The median, and the worst of several."""
    words = []
    for name in runs[0]:
        times = [run[name] for run in runs if name in run]
        worst = f" (worst {max(times):.0f})" if len(times) > 1 else ""
        words.append(f"{name} {statistics.median(times):.0f}{worst} ms")
    say(what, ", ".join(words))


def click(window, name, shows=None):
    window.point(name)
    return act(window, CLICK, shows)


def move(spot):
    return "mousemove", round(spot[0]), round(spot[1])


def new_listing(window):
    before = len(window.report["listing_ms"])
    return lambda: len(window.report["listing_ms"]) > before


def other(window, kind):
    before = window.all(kind)
    return lambda: window.all(kind) not in ([], before)


def tile(window, number):
    return "tile:" + window.all("tile")[number]


def scroll(window, turns=100, rest=True):
    window.point(window.find("tile:*").at(0.5, -1.5), rest=rest)
    for _ in range(turns):
        window.send("click", "--repeat", 3, "--delay", 1, 5, rest=False)


def first_frame(window, start):
    """The grid has its tiles, and their first pictures."""
    window.until(lambda: window.all("tile") and window.report["texture_bytes"])
    say("first usable frame", f"{time.perf_counter() - start:.2f} s")
    window.rest()
    say("every picture in view", f"{time.perf_counter() - start:.2f} s")


def time_browsing(window):
    tell("a key that does nothing", *(act(window, ()) for _ in range(10)))
    frames(window, "scrolling", lambda: scroll(window))
    say("textures after scrolling", f"{window.report['texture_bytes'] / 2**20:.0f} MiB")
    window.rest()
    window.click("Export")
    window.click("As a table…")
    tell("exporting all as a table", act(window, RETURN, "notice:Exported*"))


def time_labelling(window):
    window.click(tile(window, 10), holding="ctrl")
    for field, what in (("folder", "a field that all have"), ("label", "a label")):
        labels, undos = [], []
        for _ in range(3):
            window.press("l")
            window.click("box:Field")
            window.press("ctrl+a")
            window.type(field)
            window.click("box:Value")
            window.type("timed")
            labels.append(act(window, RETURN, "count:timed"))
            undos.append(act(window, ("key", "ctrl+z"), "notice:Put back*"))
        tell(f"setting {what}", *labels)
        tell("undoing it", *undos)
    window.press("Escape")


def time_searching(window):
    places = range(10, 15)  # Quick clicks on one place would be a double click.
    searches = [click(window, tile(window, n), new_listing(window)) for n in places]
    tell("a search", *searches)
    marks = []
    for place in places:
        window.point(tile(window, place))
        marks.append(click(window, "More like this", new_listing(window)))
    tell("a mark", *marks)
    value = "count:" + next(value for value in window.all("count") if value)
    tell("a filter", click(window, value, new_listing(window)))
    window.click(value)
    window.click("box:Filter")
    tell("completion", act(window, ("key", "e"), "path contains 'e'"))
    window.press("BackSpace", "Escape")


def time_teaching(window):
    window.press("t")
    window.type("bench")
    tell("the workbench", act(window, RETURN, "asked:*"))
    answers = [act(window, ("key", key), other(window, "asked")) for key in "ynnyny"]
    tell("an answer there", *answers)
    tell("back to the grid", act(window, ("key", "Escape"), "tile:*"))
    spots = [window.find(tile(window, number)).at() for number in range(5)]
    tell("why", *(act(window, move(spot), "prototype:*") for spot in spots))


def slide(window, what):
    track = window.find("slider:bench")
    window.point(track.at(0.9))
    window.send("mousedown", 1)
    spots = [track.at(0.1 + abs(step % 32 - 16) / 20) for step in range(1, 48)]
    steps = [act(window, move(spot), new_listing(window), rest=False) for spot in spots]
    window.send("mouseup", 1)
    tell(what, *steps)


def time_map(window):
    window.press("BackSpace")
    tell("the first and the last map", act(window, ("key", "m"), "map:"))
    area = window.find("map:")

    def sweep():
        for step in range(50):
            window.point(area.at(step / 50), rest=False)

    def zoom():
        window.point(area.at())
        for button in (4, 5):
            window.send("click", "--repeat", 12, "--delay", 60, button)

    frames(window, "pointing on the map", sweep)
    frames(window, "zooming the map", zoom)
    turns = [2 * math.pi * step / 24 for step in range(24)]
    ring = [
        area.at(0.5 + math.cos(turn) / 3, 0.5 + math.sin(turn) / 3) for turn in turns
    ]
    window.point(ring[0])
    window.send("mousedown", 1)
    for spot in ring[1:]:
        window.point(spot, rest=False)
    tell("a lasso", act(window, ("mouseup", 1), new_listing(window)))
    frames(
        window,
        "sliding beside the map",
        lambda: slide(window, "a slider step in a lasso"),
    )
    window.click("Lasso")
    window.press("BackSpace", "g")


def time_triage(window):
    window.press("a")
    tell("training", click(window, "Train now", "Train again"))
    tell("review", click(window, "Review", "trust plot:*"))
    answers = [act(window, ("key", "y"), other(window, "asked")) for _ in range(12)]
    tell("an answer there", *answers)
    tell("classes", click(window, "Classes", "cell:*"))
    tell("bulk", click(window, "Bulk", "grown:*"))
    window.click("box:class")
    window.type("timed")
    tell("labelling its page", act(window, RETURN, other(window, "grown")))
    tell("suspects", click(window, "Suspects", "suspect:*"))
    tell("merge", click(window, "Merge", "member:*"))

    window.click("Copies", rest=False)
    start = time.perf_counter()
    window.until(
        lambda: (
            window.boxes("To review:*") or time.perf_counter() > start + COPIES_SECONDS
        )
    )
    over = "" if window.boxes("To review:*") else "not done after "
    say("copies", f"{over}{time.perf_counter() - start:.1f} s")
    tell("leaving that page", act(window, ("key", "g"), "tile:*"))


def time_idling(window):
    window.point((1, 1))
    before = cpu_seconds(window.process)
    time.sleep(IDLE_SECONDS)
    say(
        "idle", f"{(cpu_seconds(window.process) - before) / IDLE_SECONDS:.1%} of a core"
    )


def time_indexing(window, folder):
    window.drop(folder.resolve())
    window.press("Return", rest=False)
    window.find("Indexing *")
    frames(window, "scrolling while indexing", lambda: scroll(window, rest=False))
    assert window.boxes("Indexing *"), "indexing ended too soon; give a larger folder"


def measure(args, screen, home, library):
    start = time.perf_counter()
    with Window(args.bin / "akin", screen, home, ["--library", library]) as window:
        first_frame(window, start)
        time_browsing(window)
        time_labelling(window)
        time_searching(window)
        time_teaching(window)
        frames(window, "sliding", lambda: slide(window, "a slider step"))
        time_map(window)
        time_triage(window)
        time_idling(window)
        time_indexing(window, args.folder)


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
