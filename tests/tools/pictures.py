"""Renders the pictures in the docs from the demo, with LibreOffice and pdftoppm.

python -m tests.tools.pictures
"""

import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageChops

from tests.support.books import parts, zipped
from tests.support.office import Office
from xlrules.cli import main

IMAGES = Path(__file__).parents[2] / "docs" / "images"
# Each picture's pages, side by side.
PICTURES = {
    "sheets": [("Supermazas", 1), ("Gorp", 1)],
    "party": [("party", 1)],
    "objects": [("Gorp", 4)],
    "results": [("Aldric", 1), ("Aldric", 2)],
}
_MARGIN = 16


def with_every_tab_printed(data: bytes) -> bytes:
    """Clears the one empty cell that is the print area of each tab for the screen."""
    contents = parts(data)
    one_cell = rb'<definedName name="_xlnm.Print_Area"[^>]*>[^<:]*</definedName>'
    return zipped(contents | {"xl/workbook.xml": re.sub(one_cell, b"", contents["xl/workbook.xml"])})


def page(office: Office, workbook: Path, number: int) -> Image.Image:
    [pdf] = office.convert([with_every_tab_printed(workbook.read_bytes())], "pdf")
    picture = workbook.with_suffix(".png")
    command = ["pdftoppm", "-png", "-r", "96", "-singlefile", "-f", str(number), "-", str(picture.with_suffix(""))]
    subprocess.run(command, input=pdf, check=True)
    image = Image.open(picture).convert("RGB")
    return image.crop(ImageChops.invert(image).getbbox())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(["demo", folder])
        office = Office("soffice", Path(folder))
        IMAGES.mkdir(exist_ok=True)
        for name, wanted in PICTURES.items():
            pages = [page(office, Path(folder, f"{sheet}.xlsx"), number) for sheet, number in wanted]
            size = (sum(p.width + 2 * _MARGIN for p in pages), max(p.height for p in pages) + 2 * _MARGIN)
            picture, left = Image.new("RGB", size, "white"), _MARGIN
            for image in pages:
                picture.paste(image, (left, _MARGIN))
                left += image.width + 2 * _MARGIN
            picture.save(IMAGES / f"{name}.png", optimize=True)
