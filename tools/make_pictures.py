"""Takes the pictures in assets/docs, by working through docs/tour.md on the sample collection.

Needs the built program and its model, Xvfb, xdotool and ImageMagick 7, which build/env/bin has.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from math import cos, sin
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests/support"))
from window_driver import Window, display

AKIN = ROOT / "build/release/bin/akin"
SAMPLE = ROOT / "assets/sample"
AWAY = (1200, 780)  # An empty part of the status bar.


def filter_by(window: Window, words: str) -> None:
    window.click("box:Filter")
    window.type(words)
    window.press("Return")


def search_part(window: Window, image: str, *corners: tuple[float, float]) -> None:
    filter_by(window, image)
    tile = window.find("tile:*")
    window.drag(*(tile.at(*corner) for corner in corners))


def is_purple(image: str) -> bool:
    """Stands in for a person's answer: whether a quarter of the picture is dark in red."""
    darks = [
        "-channel",
        "R",
        "-separate",
        "-threshold",
        "65%",
        "-format",
        "%[fx:1-mean]",
        "info:",
    ]
    return float(subprocess.check_output(["magick", image, *darks])) > 0.25


def tour(window: Window, take: Callable[[str], None]) -> None:
    search_part(window, "cat-01.jpg", (0.29, 0.27), (0.47, 0.5))
    window.point("tile:" + window.all("tile")[1])
    take("region")

    window.press("BackSpace")
    filter_by(window, "h-and-e")
    window.press("t")
    window.type("purple")
    window.press("Return")
    for answers in range(50):
        if answers >= 24 and not window.all("weak"):
            break
        window.press("y" if is_purple(window.all("asked")[0]) else "n")
    window.point(AWAY)
    take("workbench")

    window.press("Escape")
    window.click("Remove the filter")
    search_part(window, "h-and-e-59.jpg", (0.56, 0.42), (0.84, 0.95))
    for place, button in (
        (1, "More like this"),
        (3, "More like this"),
        (13, "Less like this"),
    ):
        window.point("tile:" + window.all("tile")[place])
        window.click(button)
    slider = window.find("slider:purple")
    window.drag(slider.at(), slider.at(0.65))
    window.point("tile:" + window.all("tile")[7])
    take("window")

    window.press("ctrl+t", "m", "BackSpace")
    area = window.find("map:")
    lasso = [
        (0.72 + 0.3 * cos(turn / 4), 0.5 + 0.52 * sin(turn / 4)) for turn in range(25)
    ]
    window.drag(*(area.at(*spot) for spot in lasso))
    window.point(AWAY)
    take("map")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, display(1440, 800) as screen:
        home = Path(scratch)
        subprocess.run(
            [AKIN, "index", SAMPLE, "--library", home / "library"], check=True
        )
        with Window(AKIN, screen, home, ["--library", home / "library"]) as window:

            def take(name: str) -> None:
                window.screenshot(home / "shot.png")
                jpeg = ["-strip", "-quality", "82", "-sampling-factor", "4:2:0"]
                target = ROOT / f"assets/docs/{name}.jpg"
                subprocess.run(["magick", home / "shot.png", *jpeg, target], check=True)

            window.rest()
            tour(window, take)


if __name__ == "__main__":
    main()
