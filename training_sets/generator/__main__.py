"""Rewrites the starter sets and the bundled examples: `python -m training_sets.generator`."""

from pathlib import Path

from sketch_analyzer.formats import write_sketches
from training_sets.generator import generate
from training_sets.generator.example_scene import scene

STARTER_SIZE = 20
STARTER_SEEDS = {"face": 24, "house": 21, "car": 1}  # Each gives every label to several sketches.
# For each example: a seed whose drawing looks good, and the choices that are fixed.
EXAMPLES = {
    "face": (1001, {
        "emotion": "happy", "head": "oval", "detail": "full", "tilt": "no", "eyes": "pupil", "pupils": "ring",
        "wink": "none", "eyebrows": "arched", "eyebrow line": "thin", "nose": "angle", "mouth": "crescent",
        "hairy": "yes", "hair": "spikes",
    }),
    "house": (8, {
        "detail": "usual", "view": "front", "roof": "gable", "walls": "cup", "upstairs": "no", "attic": "no",
        "window shape": "square", "grille": "cross", "door shape": "open", "knob": "ring", "chimney": "yes",
        "smoke": "curl",
    }),
    "car": (2, {
        "detail": "usual", "shape": "saloon", "facing": "right", "soft": "yes", "stacked": "no",
        "floor": "arches", "hubs": "ring", "windows": "yes", "window shape": "pair", "doors": "yes",
        "door shape": "seam", "handles": "yes", "lights": "yes", "light shape": "ring",
    }),
}  # fmt: skip


def write(root: Path) -> None:
    """Writes all the files under a checkout's `root`."""
    for subject, seed in STARTER_SEEDS.items():
        sketches = generate(subject, STARTER_SIZE, seed, {"hand": "usual"})
        write_sketches(sketches, root / f"training_sets/{subject}.ndjson", overwrite=True)
    for subject, (seed, kinds) in EXAMPLES.items():
        sketches = generate(subject, 1, seed, {"hand": "neat", **kinds})
        write_sketches(sketches, root / f"sketch_analyzer/examples/{subject}.ndjson", overwrite=True)
    write_sketches(scene(), root / "sketch_analyzer/examples/scene.ndjson", overwrite=True)


if __name__ == "__main__":
    write(Path(__file__).parents[2])
