"""The released version, installed beside today's code. XLRULES_RELEASED names its Python; `.ci/run` sets it up."""

import json
import os
import subprocess
from pathlib import Path

import pytest


class Release:
    def __init__(self, python):
        self.python = python

    def _run(self, *arguments, folder=None):
        # Isolated, or it would import today's code from the working folder.
        command = [self.python, "-I", "-X", "utf8", *map(str, arguments)]
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)

    def command(self, *arguments, folder=None):
        return self._run("-m", "xlrules", *arguments, folder=folder)

    def ask(self, *arguments):
        done = self._run(Path(__file__).with_name("ask_release.py"), *arguments)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.fixture(scope="session")
def release():
    if not (python := os.environ.get("XLRULES_RELEASED")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the release is not installed: set XLRULES_RELEASED")
    return Release(Path(python).absolute())
