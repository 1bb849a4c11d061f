"""Whose drawings some files and folders hold."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import drawing_files, iter_placed
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.names import tidy
from sketch_analyzer.wording import key


def read_people(paths: Sequence[Path]) -> list[Sketch]:
    """The drawings that have ink. One that names no author is by the person whose subfolder it is in."""
    found = []
    for path in paths:
        for file in drawing_files(path):
            folders = file.relative_to(path).parts[:-1]
            for place, sketch in iter_placed(file):
                author = sketch.author or (folders[0] if folders else None)
                found.append(replace(sketch, author=author, id=sketch.id or place))
    if not (inked := [sketch for sketch in found if sketch.strokes]):
        raise SketchError(f"{', '.join(map(str, paths))}: there is no ink in it")
    return inked


def is_forgery(sketch: Sketch) -> bool:
    """Whether its file marks it as forged. Its `author` is then the person whom it imitates."""
    return sketch.extra.get("forged") is True


def by_person(sketches: Sequence[Sketch]) -> dict[str, list[Sketch]]:
    """Each author's genuine drawings. It is an error if one has no author."""
    people: dict[str, list[Sketch]] = {}
    for sketch in sketches:
        if not sketch.author:
            raise SketchError(f"{sketch.id} names no author, and is in no subfolder named for one")
        if not is_forgery(sketch):
            people.setdefault(tidy(sketch.author, "an author"), []).append(sketch)
    return people


def drawings_by(name: str, paths: Sequence[Path]) -> list[Sketch]:
    """The genuine drawings of one person. Those that are signed by another, or in another's folder, are not.

    Unsigned drawings count as theirs unless there are others' among them.
    """
    sketches = read_people(paths)
    if others := sorted({each.author for each in sketches if each.author and key(each.author) != key(name)}):
        sketches = [sketch for sketch in sketches if key(sketch.author or "") == key(name)]
        if not sketches:
            whose = f'"{others[0]}"' if len(others) == 1 else f'several authors, such as "{others[0]}"'
            raise SketchError(
                f'by their signatures or subfolders these drawings are by {whose}, and none is by "{name}";'
                " enrol them under that name, or give only the unsigned files"
            )
    if not (genuine := [sketch for sketch in sketches if not is_forgery(sketch)]):
        raise SketchError(f"{', '.join(map(str, paths))}: there is no genuine drawing with ink in it")
    return genuine


def read_examples(paths: Sequence[Path]) -> tuple[list[Sketch], list[Sketch]]:
    """One person's genuine drawings, and those among them that are marked as forgeries."""
    sketches = read_people(paths)
    genuine = [sketch for sketch in sketches if not is_forgery(sketch)]
    if len({key(sketch.author) for sketch in genuine if sketch.author}) > 1:
        raise SketchError(f"{paths[0]}: these drawings are by several authors; genuine examples are by one")
    return genuine, [*filter(is_forgery, sketches)]
