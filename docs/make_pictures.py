"""Makes the guides' pictures from generated drawings: `python -m docs.make_pictures [NAME]`."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pygame
from PIL import Image

from sketch_analyzer.app.driver import Driver
from sketch_analyzer.app.services.files import example
from sketch_analyzer.app.ui import theme
from sketch_analyzer.lessons.file import read_lesson, ready_lessons
from sketch_analyzer.lessons.hand_in import write_hand_in
from sketch_analyzer.library import Library
from training_sets.generator import generate

IMAGES = Path(__file__).with_name("images")
SIZE = (1024, 640)
POINTS_A_FRAME = 20


def screen(driver: Driver) -> Image.Image:
    surface = driver.window.screen.surface
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def palette_of(pictures: list[Image.Image]) -> Image.Image:
    sampler = Image.fromarray(np.vstack(pictures))
    # Pillow matches colours coarsely, so a near-white in the palette would turn the paper grey.
    found = np.reshape(sampler.quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=3).getpalette(), (-1, 3))
    palette = Image.new("P", (1, 1))
    palette.putpalette([*theme.CARD, *theme.BACKGROUND, *found[found.min(axis=1) < 238].ravel().tolist()])
    return palette


def save(driver: Driver, name: str) -> None:
    driver.window.services.messages.dismiss()
    driver.point((0, 0))
    driver.settle()
    screen(driver).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(IMAGES / name, optimize=True)


def drawing(folder: Path) -> None:
    for name, hand in [("Author A", "usual"), ("Author B", "rough")]:
        Library().authors.enrol(
            name, generate("face", 5, seed=len(hand) + ord(name[-1]), kinds={"hand": hand})
        )
    with Driver(size=SIZE) as driver:
        driver.draw(example("scene"), 0.8)
        driver.point("Thing house")
        save(driver, "draw.png")
        driver.click("Clear")
        driver.draw(example("face"), 0.6)
        driver.click("Tag right eye")
        save(driver, "draw-correct.png")


def animation(folder: Path) -> None:
    frames, durations = [], []
    with Driver(size=SIZE) as driver:

        def shoot(milliseconds: int) -> None:
            driver.settle()
            frames.append(screen(driver))
            durations.append(milliseconds)

        for line in driver.lines_of(example("scene"), 0.8):
            first, *rest = map(tuple, np.rint(line).astype(int).tolist())
            driver.send(pygame.MOUSEBUTTONDOWN, 200, pos=first, button=1)
            for count, point in enumerate(rest, 1):
                driver.send(pygame.MOUSEMOTION, 8, pos=point, buttons=(1, 0, 0))
                if count % POINTS_A_FRAME == 0:
                    shoot(60)
            driver.send(pygame.MOUSEBUTTONUP, pos=[first, *rest][-1], button=1)
            shoot(260)
        shoot(2200)
        driver.point("Thing house")
        driver.point((0, 0))
        shoot(2200)
    sampler = Image.fromarray(np.vstack(frames[-2:]))
    # Pillow matches colours coarsely, so a near-white in the palette would turn the paper grey.
    found = np.reshape(sampler.quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=3).getpalette(), (-1, 3))
    palette = Image.new("P", (1, 1))
    palette.putpalette([*theme.CARD, *theme.BACKGROUND, *found[found.min(axis=1) < 238].ravel().tolist()])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "live.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def teaching(folder: Path) -> None:
    boats = generate("boat", 14, seed=4, kinds={"hand": "neat"})
    later, first, *boats = sorted(boats, key=lambda boat: -len(set(boat.labels)))
    Library().sets.create("boats")
    with Driver(size=SIZE) as driver:
        driver.click("Teach")
        driver.draw(first)
        middles = [tuple(np.rint(line[len(line) // 3])) for line in driver.lines_of(first)]
        for name in ("hull", "mast", "sail", "flag"):
            driver.click("New label")
            driver.answer(name)
            for middle, label in zip(middles, first.labels, strict=True):
                if label == name:
                    driver.click(middle)
        driver.press("0")
        driver.click(middles[driver.window.workspace.sketch.labels.index(None)])
        save(driver, "teach-first.png")
        driver.press("escape")

        driver.click("Clear")
        driver.window.services.library.sets.get("boats").add(first, *boats[:7])
        driver.click("Teach")
        driver.settle()
        driver.draw(later)
        save(driver, "teach.png")


def lessons(folder: Path) -> None:
    lesson = read_lesson(file := Path(shutil.copy(ready_lessons()["house"], folder)))
    (folder / "5B").mkdir()
    for letter, house in zip("BCDEFGHIJKLM", generate("house", 12, seed=2), strict=True):
        write_hand_in(lesson, f"Pupil {letter}", letter, house, 0, folder / "5B")
    with Driver(size=SIZE) as driver:
        driver.click("Lessons")
        driver.click("A house")
        save(driver, "lesson-editor.png")
        driver.drop(folder / "5B")
        save(driver, "lesson-class.png")
        driver.drop(file)
        driver.answer("Pupil A")
        driver.draw(example("house").select(range(6)))
        save(driver, "lesson-pupil.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    scenes = {scene.__name__: scene for scene in (drawing, animation, teaching, lessons)}
    for name in sys.argv[1:] or scenes:
        with TemporaryDirectory() as home:
            os.environ["SKETCH_ANALYZER_HOME"] = home
            scenes[name](Path(home))
