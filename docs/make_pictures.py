"""Remakes the README's two pictures. It needs Pillow, and `chromium` on the path."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

DOCS = Path(__file__).parent
SCREEN, CARD = (1280, 720), (800, 1000)
A_PAIRS_CODE = """\
class Cell:
    def __init__(self, alive):
        self.alive = alive

    def next(self, neighbours):
        if self.is_lonely(neighbours) or self.is_crowded(neighbours):
            return Cell(alive=False)
        return Cell(alive=self.alive or neighbours == 3)

    def is_lonely(self, neighbours):
        return neighbours < 2

    def is_crowded(self, neighbours):
        return neighbours > 3
"""


def tool(folder: Path, *arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "coderetreat", *arguments], cwd=folder, check=True)


def screenshot(page: Path, size: tuple[int, int], address: str = "") -> Image.Image:
    picture = page.with_suffix(".png")
    flags = ["--headless", "--no-sandbox", "--hide-scrollbars", f"--screenshot={picture}"]
    window = "--window-size={},{}".format(*size)
    subprocess.run(["chromium", *flags, window, page.as_uri() + address], check=True)
    with Image.open(picture) as image:
        return image.convert("RGB")


def slide_and_cards(folder: Path) -> Image.Image:
    tool(folder, "day")
    whole = Image.new("RGB", SCREEN, "lightgrey")
    for place, address in enumerate(("#rules", "#loop")):
        slide = screenshot(folder / "day/slides.html", SCREEN, address)
        whole.paste(slide.resize((608, 342)), (12, 12 + 354 * place))
    tool(folder, "handouts", "no_conditionals")
    card = screenshot(folder / "handouts.html", CARD)
    whole.paste(card.resize((557, 696)), (670, 12))
    return whole


def comparison(folder: Path) -> Image.Image:
    """Of the first attempt and a pair's start, so that it gives no constraint's answer away."""
    (folder / "volunteer").mkdir()
    (folder / "volunteer/life.py").write_text(A_PAIRS_CODE, encoding="utf-8")
    tool(folder, "compare", "volunteer", "first_attempt", "--output", "report.html")
    return screenshot(folder / "report.html", SCREEN)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        slide_and_cards(Path(scratch)).save(DOCS / "day.png", optimize=True)
        comparison(Path(scratch)).save(DOCS / "comparison.png", optimize=True)
