"""One whole child process, measured."""

import json
import os
import subprocess
import sys
import time
from typing import NamedTuple


class Timed(NamedTuple):
    output: bytes
    seconds: float
    processor: float
    megabytes: float  # The peak, with mapped files; never below the parent's own.

    @property
    def reply(self):
        return json.loads(self.output) if self.output else None

    def __str__(self):
        return f"{self.seconds:7.2f} s,{self.processor:7.2f} s of processor,{self.megabytes:6.0f} MB"


def run_timed(command, quiet=False):
    """Ends the benchmark if the command fails. `quiet` drops its output."""
    start = time.perf_counter()
    output = subprocess.DEVNULL if quiet else subprocess.PIPE
    with subprocess.Popen(command, stdout=output) as process:
        output = b"" if quiet else process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Timed(output, seconds, usage.ru_utime + usage.ru_stime, megabytes)
