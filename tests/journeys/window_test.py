"""Journeys through the real window, with the command line as the witness of what it should show.

usage: window_test.py FOLDER_OF_PROGRAMS [unittest's arguments]
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from window_driver import Window, display, missing_tools

SKIPPED = 77
SAMPLE = Path(__file__).resolve().parents[2] / "assets/sample"
PROGRAMS = Path(sys.argv.pop(1)).resolve()


class Journey(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.library = self.home / "library"
        subprocess.run([PROGRAMS / "write_tiny_model", self.home / "model"], check=True)
        self.akin("index", SAMPLE / "retina", "--model", self.home / "model")

    def akin(self, *arguments, text=None):
        command = [PROGRAMS / "akin", *arguments, "--library", self.library, "--json"]
        done = subprocess.run(
            command, input=text, capture_output=True, text=True, check=True
        )
        return [json.loads(line) for line in done.stdout.splitlines()]

    def open(self, screen, *arguments):
        return self.enterContext(
            Window(PROGRAMS / "akin", screen, self.home, arguments)
        )

    def assert_shows(self, window, **query):
        (reply,) = self.akin(
            "search", "--batch", "-", text=json.dumps(query | {"k": 200})
        )
        self.assertEqual(
            window.all("tile")[:10], [hit["path"] for hit in reply["results"][:10]]
        )

    def test_from_indexing_to_reopening(self):
        screen = self.enterContext(display())
        window = self.open(
            screen, "--library", self.library, SAMPLE / "coins", SAMPLE / "galaxies"
        )
        window.find("72 images")
        window.rest()

        image = window.all("tile")[7]
        window.click("tile:" + image)
        self.assert_shows(window, image=image)
        self.assertIn("/retina/", window.all("tile")[0])

        picture = window.find("query:" + image)
        window.drag(
            picture.at(0.25, 0.25), picture.at(0.5, 0.5), picture.at(0.75, 0.75)
        )
        self.assertEqual(window.all("outline")[:10], window.all("tile")[:10])
        window.press("ctrl+z")
        self.assertEqual(window.all("outline"), [])

        liked, unliked = window.all("tile")[1], window.all("tile")[4]
        for result, button in ((unliked, "Less like this"), (liked, "More like this")):
            window.point("tile:" + result)
            window.click(button)
        marks = {"image": image, "like": [liked], "unlike": [unliked]}
        self.assert_shows(window, **marks)

        window.press("t")
        window.type("round")
        window.click("Nothing: ask me about the images in the grid")
        window.press("Return")
        window.drop(SAMPLE / "coins/coins-01.jpg")
        window.find("yes:*")
        yes = 1
        for _ in range(9):
            is_coin = "/coins/" in window.all("asked")[0]
            yes += is_coin
            window.press("y" if is_coin else "n")
        (taught,) = self.akin("concept", "list")
        self.assertEqual((taught["positives"], taught["negatives"]), (yes, 10 - yes))

        window.press("Escape")
        slider = window.find("slider:round")
        window.drag(slider.at(0.5), slider.at(0.7), slider.at(1.1))
        self.assert_shows(window, **marks, concepts={"round": 1})
        slid = window.all("tile")
        window.press("ctrl+s")
        window.type("coins")
        window.press("Return")
        window.press("ctrl+z")
        self.assert_shows(window, **marks)
        self.assertNotEqual(window.all("tile"), slid)

        window.kill()
        window = self.open(screen, "--library", self.library)
        window.rest()
        self.assert_shows(window, **marks)
        window.click("Saved")
        window.click("coins")
        self.assertEqual(window.all("tile"), slid)
        window.xdotool("key", "ctrl+q")
        self.assertEqual(window.process.wait(), 0)

    def test_labels_outlive_a_kill(self):
        window = self.open(self.enterContext(display()))
        window.drop(self.library)
        window.find("24 images")
        window.rest()
        tiles = window.all("tile")
        window.click("tile:" + tiles[2], holding="ctrl")
        window.click("tile:" + tiles[5], holding="shift")
        window.press("l")
        window.type("vessel")
        window.press("Return")
        window.kill()
        self.akin("export", "table", "-o", self.home / "fields.csv")
        with open(self.home / "fields.csv", encoding="utf-8-sig") as table:
            labelled = [
                row["path"] for row in csv.DictReader(table) if row["label"] == "vessel"
            ]
        self.assertEqual(labelled, tiles[2:6])

    def test_without_a_display_it_points_to_the_command_line(self):
        env = {
            name: value
            for name, value in os.environ.items()
            if not name.endswith("DISPLAY")
        }
        command = [PROGRAMS / "akin", "open", "--library", self.library]
        done = subprocess.run(
            command, env=env, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"\A.*no display.*akin search.*\n\Z")


if __name__ == "__main__":
    if absent := missing_tools():
        print(f"skipped: the window's journeys need {' and '.join(absent)}")
        sys.exit(SKIPPED)
    unittest.main()
