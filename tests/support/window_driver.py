"""Drives `akin open` under Xvfb with real mouse and key events, and reads what it shows."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

PATIENCE = 180  # Seconds: software rendering on a busy machine is slow.

Spot = tuple[float, float]
T = TypeVar("T")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def at(self, across: float = 0.5, down: float = 0.5) -> Spot:
        return self.x + across * self.width, self.y + down * self.height


def missing_tools() -> list[str]:
    return [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]


@contextmanager
def display(width: int = 1280, height: int = 720) -> Iterator[str]:
    """An X server of our own, under a number that is free."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    command += ["-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            assert server.stdout is not None
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Window:
    """A running `akin open`. Things are found by the names in its report: see docs/window.md."""

    def __init__(
        self, akin: Path, screen: str, home: Path, arguments: Sequence[str | Path] = ()
    ):
        home.mkdir(parents=True, exist_ok=True)
        self.file = home / "report.json"
        self.file.unlink(missing_ok=True)
        self.env = os.environ | {
            "DISPLAY": screen,
            "XDG_DATA_HOME": str(home),
            "AKIN_WINDOW_REPORT": str(self.file),
        }
        for name in ("WAYLAND_DISPLAY", "AKIN_LIBRARY"):
            self.env.pop(name, None)
        self.report: dict[str, Any] = {"seen": [], "fences": 0, "at_rest": False}
        self.process = subprocess.Popen(
            [akin, "open", *arguments], env=self.env, cwd=home
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    # Looking.

    def until(self, condition: Callable[[], T], what: str = "a condition") -> T:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            if self.file.exists():
                self.report = json.loads(self.file.read_text(encoding="utf-8"))
            if result := condition():
                return result
            time.sleep(0.01)
        seen = [name for name, *_ in self.report["seen"]]
        raise AssertionError(
            f"waited in vain for {what} (exit {self.process.poll()}); saw {seen}"
        )

    def rest(self) -> None:
        self.until(lambda: self.report["at_rest"], "the window to come to rest")

    def boxes(self, name: str) -> list[Box]:
        """Of all that has this name, which may end in * for any ending."""
        return [
            Box(*box)
            for seen, *box in self.report["seen"]
            if seen == name or (name.endswith("*") and seen.startswith(name[:-1]))
        ]

    def find(self, name: str) -> Box:
        """The last one drawn, which is the topmost."""
        return self.until(lambda: self.boxes(name), repr(name))[-1]

    def all(self, kind: str) -> list[str]:
        """What follows `kind:` in the names of that kind, in the order of drawing."""
        prefix = kind + ":"
        return [
            name[len(prefix) :]
            for name, *_ in self.report["seen"]
            if name.startswith(prefix)
        ]

    def screenshot(self, file: Path) -> None:
        subprocess.run(
            ["import", "-silent", "-window", "root", file], env=self.env, check=True
        )

    # Acting.

    def xdotool(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def send(self, *words: object, rest: bool = True) -> None:
        """Sends events, and waits until the window has seen them all and, with `rest`, is done."""
        self.until(lambda: self.report["seen"], "the first frame")
        fences = self.report["fences"]
        self.xdotool(*words)
        self.xdotool("key", "F12")
        self.until(lambda: self.report["fences"] > fences, "the events to arrive")
        if rest:
            self.rest()

    def point(self, target: str | Spot, rest: bool = True) -> None:
        x, y = self.find(target).at() if isinstance(target, str) else target
        self.send("mousemove", round(x), round(y), rest=rest)

    def click(self, target: str | Spot, holding: str = "", rest: bool = True) -> None:
        self.point(target, rest=False)
        press = (
            ["keydown", holding, "click", 1, "keyup", holding]
            if holding
            else ["click", 1]
        )
        self.send(*press, rest=rest)

    def drag(self, *spots: Spot) -> None:
        self.point(spots[0])
        self.send("mousedown", 1, rest=False)
        for spot in spots[1:]:
            self.point(spot, rest=False)
        self.send("mouseup", 1)

    def press(self, *keys: str, rest: bool = True) -> None:
        for key in keys:
            self.send("key", key, rest=rest)

    def type(self, text: str) -> None:
        self.send("type", "--delay", 1, "--", text)

    def drop(self, file: Path) -> None:
        self.point((10, 10))
        search = ["xdotool", "search", "--onlyvisible", "--class", "Akin"]
        window = subprocess.check_output(search, env=self.env, text=True).strip()
        command = [
            sys.executable,
            str(Path(__file__).with_name("drag_and_drop.py")),
            window,
        ]
        subprocess.run(
            [*command, str(file)], env=self.env, check=True, timeout=PATIENCE
        )
        self.point((10, 10))
