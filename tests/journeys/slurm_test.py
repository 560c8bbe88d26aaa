"""Indexing on a real Slurm, which the test starts and stops.

usage: slurm_test.py FOLDER_OF_PROGRAMS [unittest's arguments]
"""

import fcntl
import json
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from slurm_cluster import cluster, obstacle, until

SKIPPED = 77
SAMPLE = Path(__file__).resolve().parents[2] / "assets/sample"
PROGRAMS = Path(sys.argv.pop(1)).resolve()


class Slurm(unittest.TestCase):
    def setUp(self):
        temporary = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.slurm = self.enterContext(cluster(temporary / "slurm"))
        self.home = temporary / "the lab's 100%a $HOME"
        shutil.copytree(SAMPLE / "biopsies", self.home / "photos")
        subprocess.run([PROGRAMS / "write_tiny_model", self.home / "model"], check=True)

    def run_akin(self, *arguments, library="library", text=None):
        return subprocess.run(
            [PROGRAMS / "akin", *arguments, "--library", library, "--json"],
            cwd=self.home,
            # The journal that a cluster's disks get.
            env=self.slurm.env | {"AKIN_SHARED_DISK": "1"},
            input=text,
            capture_output=True,
            text=True,
            check=False,
        )

    def akin(self, *arguments, **options):
        done = self.run_akin(*arguments, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def images(self, library):
        return self.akin("info", library=library)[0]["images"]

    def results(self, library):
        image = "photos/h-and-e/h-and-e-07.jpg"
        queries = [
            {"image": image, "k": 100},
            {"image": image, "region": [9, 9, 80, 60]},
        ]
        text = "".join(json.dumps(query) + "\n" for query in queries)
        replies = self.akin("search", "--batch", "-", library=library, text=text)
        return [reply["results"] for reply in replies]

    def test_a_killed_shard_resumes_and_the_merge_equals_one_machine(self):
        index = ["index", "photos", "--model", "model", "--margin", "5"]
        submit = [*index, "--slurm", "3", "--sbatch", "--cpus-per-task=1"]
        shards = self.home / "library.shards"

        refused = self.run_akin(*submit, "--sbatch", "--partition=none")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("nvalid partition", refused.stderr)

        # While we hold a lease on the last image, the task that opens it waits.
        signal.signal(signal.SIGIO, signal.SIG_IGN)
        with max((self.home / "photos").rglob("*.jpg")).open() as last:
            fcntl.fcntl(last, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            (jobs,) = self.akin(*submit)
            until(lambda: len(self.slurm.jobs()) == 2, "the other tasks to end")
            (task,) = set(self.slurm.jobs()) - {jobs["merge_job"]}
            number = task.split("_")[1]
            until(lambda: self.images(shards / number), "the task to commit")
            # Too early, and it must leave the finished shards finished.
            self.assertIn("another Akin", self.run_akin(*submit).stderr)
            self.slurm.ask("scancel", "--signal=KILL", "--full", task)
            self.slurm.drain()
        self.assertIn(f"(unfinished: {number})", (shards / "merge.log").read_text())
        self.assertEqual(self.images("library"), 0)
        saved = self.images(shards / number)

        self.akin(*submit)
        self.slurm.drain()
        self.assertIn(f" {saved} unchanged", (shards / f"{number}.log").read_text())
        self.assertIn("80 added", (shards / "merge.log").read_text())
        self.akin(*index, library="whole")
        self.assertEqual(self.results("library"), self.results("whole"))


if __name__ == "__main__":
    if reason := obstacle():
        print("skipped:", reason)
        sys.exit(SKIPPED)
    unittest.main()
