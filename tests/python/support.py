"""What the tests of the installed package share. They run from anywhere, and use the wheel's own command."""

import json
import os
import subprocess
import sysconfig
import tempfile
import unittest
from pathlib import Path

import numpy as np

import walkbake as wb

SOURCE = Path(__file__).resolve().parents[2]
SAMPLES = SOURCE / "samples"
COMMAND = Path(sysconfig.get_path("scripts"), "walkbake")


def program(*words, status=0):
    """The lines of its report."""
    done = subprocess.run([COMMAND, *map(str, words)], capture_output=True)
    assert done.returncode == status, f"{words}: exit {done.returncode}: {done.stderr.decode()}"
    return [json.loads(line) for line in done.stdout.splitlines()]


def rocks(seed, width=200, height=150, count=30, largest=30):
    random = np.random.default_rng(seed)
    solid = np.zeros((height, width), bool)
    for x, y, w, h in random.integers((0, 0, 1, 1), (width, height, largest, largest), (count, 4)):
        solid[y : y + h, x : x + w] = True
    return solid


def write(name, content):
    if isinstance(content, np.ndarray):
        np.save(name, content)
    else:
        Path(name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return name


class Case(unittest.TestCase):
    """Each test runs in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def refused(self, words, call, *arguments, **options):
        with self.assertRaisesRegex(wb.Error, words) as caught:
            call(*arguments, **options)
        return caught.exception
