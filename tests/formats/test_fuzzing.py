"""Whatever is done to a file, reading it gives sketches or a one-line error."""

import random
import re

import pytest

from sketch_analyzer import Sketch, SketchError, Stroke, read_sketches, write_sketches

SKETCH = Sketch([Stroke([[0, 0], [9, 4.5]], [0, 8]), [[3, 3]]], ["a\n", None], "A", extra={"n": [1]})
FOREIGN = {
    ".svg": """<svg width="9cm" height="100%" viewBox="0 0 99 99" preserveAspectRatio="xMinYMax slice">
        <style>.a{fill:rgb(1,2,3);stroke-width:2}</style><rect width="99" height="99" fill="#eee"/>
        <symbol id="s" viewBox="0 0 5 5"><ellipse rx="2" ry="1"/></symbol><use href="#s" x="4" width="9"/>
        <g stroke="hsl(9,50%,50%)" transform="rotate(9 1 1) skewX(3) matrix(1 0 0 1 2 2)">
        <path d="M1 1c1 2 3 4 5 6s1 1 2 2q1 1 2 3t4 4a5 6 7 0 1 8 9h3v3z"/><polygon points="1,1 5,5 9,1"/>
        <rect x="1" width="5" height="5" rx="1"/><line x2="5"/></g>
        <path class="a" d="M9 9h40v1h-40z"/></svg>""",
    ".inkml": """<ink><definitions><context xml:id="c"><inkSource><traceFormat><channel name="X" units="cm"/>
        <channel name="Y"/><channel name="T"/></traceFormat><channelProperty channel="X" name="resolution"
        value="10"/></inkSource></context></definitions>
        <trace id="t" contextRef="#c" timeOffset="4">1 2 3,'1'1'1,"0"1*,#A 2 ?</trace>
        <trace priorRef="#t">1 2</trace><traceGroup><annotation type="truth">a</annotation>
        <traceView traceDataRef="t"/></traceGroup></ink>""",
}
AWKWARD = [
    b"",
    b"0",
    b"-1",
    b"1e999",
    b"1e300",
    b"1e14",
    b"1e-320",
    b"NaN",
    b"9" * 400,
    b"null",
    b"\xff",
    b"\\ud800",
]
AWKWARD += [bytes([sign]) for sign in b"\"'<>&[]{},.%#()*zMe \n\0"]


def mutate(data, chance):
    for _ in range(chance.randint(1, 3)):
        pattern = chance.choice([rb"[\d.]+", rb"[\d.]+", rb'(?<==")[^"]*', rb"\w+", rb"(?s)."])
        if spans := [found.span() for found in re.finditer(pattern, data)]:
            start, stop = chance.choice(spans)
            data = data[:start] + chance.choice([*AWKWARD, data[slice(*chance.choice(spans))]]) + data[stop:]
    return data


def seeds(folder, suffix):
    write_sketches([SKETCH] * (1 + (suffix == ".json")), ours := folder / f"ours{suffix}", overwrite=True)
    return [ours.read_bytes(), *([FOREIGN[suffix].encode()] if suffix in FOREIGN else [])]


def outcome(path, data):
    path.write_bytes(data)
    try:
        sketches = read_sketches(path)
    except SketchError as error:
        assert str(error).startswith(str(path)) and "\n" not in str(error), data
        return "refused"
    assert sketches, data
    return "read"


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::UserWarning")
@pytest.mark.parametrize("suffix", [".ndjson", ".json", ".svg", ".inkml", ".png"])
def test_damaged_files_never_crash_the_reader(tmp_path, suffix):
    chance, path = random.Random(0), tmp_path / f"damaged{suffix}"
    for seed in seeds(tmp_path, suffix):
        assert outcome(path, seed) == "read"
        assert "refused" in {
            outcome(path, mutate(seed, chance)) for _ in range(10 if suffix == ".png" else 150)
        }
