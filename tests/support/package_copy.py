"""A copy of the package to change, as a contributor would."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import xlrules


class PackageCopy:
    def __init__(self, folder):
        self.folder, self.package = folder, folder / "xlrules"
        shutil.copytree(Path(xlrules.__file__).parent, self.package, ignore=shutil.ignore_patterns("__pycache__"))

    def replace(self, file, old, new):
        text = (self.package / file).read_text(encoding="utf-8")
        assert old in text
        (self.package / file).write_text(text.replace(old, new), encoding="utf-8")

    def run(self, *arguments):
        """In its own folder, where Python finds the copy before the original."""
        command = [sys.executable, "-X", "utf8", "-m", "xlrules", *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", check=False)
        assert done.stderr == ""
        return done

    def reports(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)["sheets"]
