"""Labels a drawing after each stroke, as the window does: `python -m demos.live_labelling [FILE]`."""

import sys
from pathlib import Path

import sketch_analyzer
from sketch_analyzer import Labeller, Sketch, read_sketches

EXAMPLE = Path(sketch_analyzer.__file__).with_name("examples") / "face.ndjson"


def main(path: str | Path = EXAMPLE) -> None:
    strokes = read_sketches(path)[0].strokes
    labeller = Labeller.load("auto")
    answer = None
    for count in range(1, len(strokes) + 1):
        # The previous answer keeps labels from flickering as the drawing grows.
        answer = labeller.label(Sketch(strokes[:count]), previous=answer)
        subject, label = answer.subject or "unknown", answer.labels[-1] or "-"
        print(f"stroke {count:>2}  {subject:<8} {label:<14} {answer.confidence[-1]:.0%}")
    if answer:
        print("parts:", ", ".join(part.label for part in answer.parts))


if __name__ == "__main__":
    main(*sys.argv[1:])
