"""Reads the expression of twenty sketched faces: `python -m demos.face_rig [FILE]`."""

import sys
from pathlib import Path

from sketch_analyzer import read_expression, read_sketches

EXAMPLE = Path(__file__).with_name("expressions.ndjson")


def main(path: str | Path = EXAMPLE) -> None:
    for number, sketch in enumerate(read_sketches(path), start=1):
        face = read_expression(sketch)
        strongest = sorted(face.weights.items(), key=lambda item: -item[1])[:3]
        weights = ", ".join(f"{name} {weight:.2f}" for name, weight in strongest if weight)
        print(f"{sketch.id or number:<10} {face.feeling or 'no face':<10} roll {face.roll:z3.0f}°  {weights}")


if __name__ == "__main__":
    main(*sys.argv[1:])
