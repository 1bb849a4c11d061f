"""The people who are measured on, and the measures that the tables share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from sketch_analyzer.authorship import AuthorRecognizer
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.formats import read_sketches
from sketch_analyzer.ink import Array, Sketch
from training_sets.augment.device_noise import jittered, ticked
from training_sets.train.authorship import LEARNED, people_of

GROUP = 10
PICTURES_SEEN = 10  # People of `pictures` on whom settings were chosen.
JITTER, TICK = 3, 16  # Milliseconds.

paper = partial(AuthorRecognizer, "paper")


@dataclass(frozen=True)
class HeldOut:
    """Reads and measures each set once, without the people who were learned from."""

    folder: Path

    @lru_cache  # noqa: B019  It lives as long as the run.
    def sketches(self, name: str) -> list[Sketch]:
        if name == "pictures":
            return [
                replace(read_sketches(path)[0], author=path.parent.name, word=path.stem.rpartition("_")[0])
                for path in sorted(self.folder.glob("pictures/*/*.png"))
                if path.parent in sorted(self.folder.glob("pictures/*"))[PICTURES_SEEN:]
            ]
        return people_of(read_sketches(self.folder / f"{name}.ndjson"), slice(LEARNED.get(name, 0), None))

    def drawings(self, name: str, first: int = 0, last: int | None = None) -> Drawings:
        everyone = self._measured(name)
        return everyone.by(*sorted(set(everyone.authors))[first:last])

    @lru_cache  # noqa: B019
    def _measured(self, name: str) -> Drawings:
        return Drawings.of(self.sketches(name))

    @lru_cache  # noqa: B019
    def questions(self, name: str, first: int = 0) -> Drawings:
        """As `drawings`, but any times are from a worse clock than the enrolled drawings had."""
        drawings, random = self.drawings(name, first), np.random.default_rng(0)
        if drawings.sketches[0].strokes[0].times is None:
            return drawings
        return Drawings.of(ticked(jittered(each, JITTER, random), TICK) for each in drawings.sketches)


def percent(values: Sequence[float] | Array) -> float:
    return 100 * float(np.mean(values))


def equal_error_rate(genuine: Sequence[float], others: Sequence[float]) -> float:
    thresholds = np.concatenate([genuine, others])
    refused = np.searchsorted(np.sort(genuine), thresholds) / len(genuine)
    passed = 1 - np.searchsorted(np.sort(others), thresholds) / len(others)
    return 100 * float(np.maximum(refused, passed).min())
