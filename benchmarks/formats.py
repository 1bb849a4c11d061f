"""Tracing pictures, the `label` command, and refusing oversized files."""

import gzip
import json
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from benchmarks.class_pictures import classroom
from benchmarks.command import HEADER, cost_of, rate_cells
from benchmarks.photos import clean, in_pieces, nearest_strokes, photo, same_part, share_right
from benchmarks.table import print_table
from sketch_analyzer import Labeller, read_sketches, write_sketches

Row = list[object]


def run(data: Path) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        header = ["Subject", "Picture", "Right label, % of ink"]
        print_table("Labelling traced pictures", header, traced_accuracy(data, folder))
        print_table("Tracing", ["Picture", "Median CPU ms"], tracing_times(data, folder))
        print_table(
            "`label` on pictures and raw files, whole process",
            ["Input", *HEADER, "Sketches a second"],
            labelling(data, folder),
        )
        print_table("Refusing a file, whole process", ["File", *HEADER], refusals(folder))


def traced_accuracy(data: Path, folder: Path) -> Iterator[Row]:
    for subject in ("face", "house"):
        labeller = Labeller.load(subject)
        sketches = read_sketches(data / f"parts/{subject}.test.ndjson")
        for kind in ("PNG, 400 px", "PNG, 800 px", "Simulated photo, JPEG"):
            scores = []
            for seed, sketch in enumerate(sketches):
                if kind.startswith("PNG"):
                    (image, lines), path = clean(sketch, 400 if "400" in kind else 800), folder / "a.png"
                else:
                    (image, lines), path = photo(sketch, seed=seed), folder / "a.jpg"
                image.save(path)
                (traced,) = read_sketches(path)
                cut = in_pieces(traced, labeller.label(traced))
                scores.append(share_right(sketch.labels, nearest_strokes(lines, cut), cut.labels, same_part))
            yield [subject, kind, 100 * float(np.mean(scores))]


def tracing_times(data: Path, folder: Path) -> Iterator[Row]:
    house = read_sketches(data / "parts/house.test.ndjson")[0]
    photo(house, 4000)[0].save(folder / "simulated.jpg", quality=90)
    with Image.open(data / "formats/photo-diagram-1.jpg") as real:
        real.resize((4000, 3000)).save(folder / "enlarged.jpg", quality=90)
    coloured = classroom(house, "crayon", "squared", lit=True, side=1200)[0].resize((4000, 3000))
    coloured.save(folder / "coloured.jpg", quality=90)
    photo(house, 400)[0].save(folder / "small.jpg")
    for name, paths in {
        "400 px, drawn faces": sorted(data.glob("expressions/test/*/*"))[:60],
        "400 px, simulated photo": [folder / "small.jpg"] * 9,
        "Pencil scan, 4 megapixels": [data / "formats/scan-house.png"] * 3,
        "12 megapixels, simulated photo": [folder / "simulated.jpg"] * 3,
        "12 megapixels, real photo enlarged": [folder / "enlarged.jpg"] * 3,
        "12 megapixels, crayon on squared paper": [folder / "coloured.jpg"] * 3,
    }.items():
        yield [name, round(1000 * median(map(_seconds_to_read, paths)))]


def _seconds_to_read(path: Path) -> float:
    start = time.process_time()
    read_sketches(path)
    return time.process_time() - start


def labelling(data: Path, folder: Path) -> Iterator[Row]:
    faces = read_sketches(data / "parts/face.test.ndjson")
    write_sketches(faces[:1], one := folder / "one.ndjson")
    clean(faces[0])[0].save(picture := folder / "one.png")
    raw = (data / "formats/quickdraw-raw-face.ndjson").read_bytes()
    copies = 10**8 // len(raw) + 1
    with (huge := folder / "huge.ndjson").open("wb") as file:
        file.writelines([raw] * copies)
    photo(faces[0], 4000)[0].save(large := folder / "large.jpg", quality=90)
    for name, count, arguments in [
        ("One face, `--out` PNG", 1, [one, "--out", folder / "out.png", "--overwrite"]),
        ("One 400 px picture", 1, [picture]),
        ("One 12-megapixel photo", 1, [large]),
        ("100 MB of raw Quick, Draw! faces", copies * raw.count(b"\n"), [huge]),
    ]:
        yield [name, *rate_cells(count, "label", "--json", *arguments)]


def refusals(folder: Path) -> Iterator[Row]:
    doubling = "".join(f'<g id="{n}"><use href="#{n + 1}"/><use href="#{n + 1}"/></g>' for n in range(30))
    numbers = json.dumps([100] * 1_100_000)
    files = {
        "strokes.ndjson": json.dumps({"drawing": [[[1], [1]]] * 500_000}).encode(),
        "points.ndjson": f'{{"drawing": [[{numbers}, {numbers}, {numbers}]]}}'.encode(),
        "4-GB-unzipped.ndjson.gz": gzip.compress(b"[" * 2**20) * 4096,
        "points.svg": f'<svg><path d="M{"100 100 " * 4_000_000}"/></svg>'.encode(),
        "strokes.svg": ("<svg>" + '<path d="M0 0h1"/>' * 500_000 + "</svg>").encode(),
        "billion-copies.svg": f"<svg>{doubling}</svg>".encode(),
        "points.inkml": f"<ink><trace>{'100 100,' * 4_000_000}</trace></ink>".encode(),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    Image.new("1", (12_000, 12_000)).save(folder / "pixels.png")
    for name in [*files, "pixels.png"]:
        cost = cost_of("convert", folder / name, folder / "never.ndjson")
        assert "too large" in cost.errors, cost.errors
        yield [name, *cost.cells()]
