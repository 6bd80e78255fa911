"""Takes the picture of the demo in the app that the docs show, with Chromium.

python -m tests.tools.app_picture
"""

import tempfile
from pathlib import Path

from PIL import Image

from tests.support.browser import chromium, desk_at, visiting
from xlrules.cli import main

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "app.png"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        main(["demo", str(folder := Path(home, "xlrules-demo"))])
        with visiting(browser, desk_at(folder, home, "es")) as gm:
            gm.page.screenshot(path=PICTURE)
    Image.open(PICTURE).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(PICTURE, optimize=True)
