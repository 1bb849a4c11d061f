"""Makes the pictures of the Face rig and Authors tabs: `python -m docs.make_rig_pictures`.

The drawings and the authors are generated, and the character is the built-in one.
"""

import os
import time
from dataclasses import replace
from tempfile import TemporaryDirectory

from demos.authorship import HANDS, class_drawings
from demos.face_rig import EXAMPLE
from docs.make_pictures import IMAGES, screen
from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.app.driver import Driver
from sketch_analyzer.library import Library

SIZE = (1120, 700)
POSES = ("smile", "surprised", "crying", "wink")  # Ids in the demo's file.
REST = 1.5  # Seconds for the character to come to rest, and for its pictures to be drawn.


def save(driver: Driver, name: str, crop: tuple[int, int, int, int] | None = None) -> None:
    driver.window.services.messages.dismiss()
    driver.point((0, 0))
    end = time.monotonic() + REST
    while time.monotonic() < end:
        driver.settle()
    screen(driver).crop(crop).save(IMAGES / name, optimize=True)


def rig() -> None:
    faces = {sketch.id: Sketch(sketch.strokes) for sketch in read_sketches(EXAMPLE)}
    with Driver(size=SIZE) as driver:
        driver.click("Face rig")
        for name in POSES:
            driver.window.services.files.show(faces[name])
            driver.settle()
            driver.click("Add pose")
        save(driver, "rig.png")
        driver.click("What can I draw?")
        close = driver.find("Close")
        save(driver, "rig-shapes.png", (130, close.top - 10, SIZE[0] - 130, SIZE[1] - close.top + 10))


def authors() -> None:
    for drawing in class_drawings():
        Library().authors.enrol(drawing.author, [drawing])
    with Driver(size=SIZE) as driver:
        driver.click("Authors")
        driver.window.services.files.show(replace(HANDS[1].draw("boat", seed=3)[0], author=None))
        save(driver, "authors.png")
        for name in ("Game", "Choose…", "Author A", "Reveal"):
            driver.click(name)
        save(driver, "authors-game.png")


if __name__ == "__main__":
    for scene in (rig, authors):
        with TemporaryDirectory() as home:
            os.environ["SKETCH_ANALYZER_HOME"] = home
            scene()
