"""Teaches flowers from ten generated sketches, then labels a new one: `python -m demos.teach_a_subject`."""

from tempfile import TemporaryDirectory

from sketch_analyzer import Sketch
from sketch_analyzer.library import Library
from sketch_analyzer.library.assessment import assess
from sketch_analyzer.library.learning import labeller_of
from training_sets.generator import generate


def main() -> None:
    *examples, new = generate("flower", 11)
    with TemporaryDirectory() as folder:  # Library() would be your own.
        flowers = Library(folder).sets.create("flowers")
        flowers.add(*examples)
        flowers.rename_label("centre", "heart")

        assessment = assess(flowers)
        print(f"Right on sketches it has not seen: {assessment.trial.accuracy:.0%}")
        print(assessment.advice)

        print("A new drawing:")
        for part in labeller_of(flowers).label(Sketch(new.strokes)).parts:
            print(f"  {part.label}: strokes {part.strokes}, {part.confidence:.0%} sure")


if __name__ == "__main__":
    main()
