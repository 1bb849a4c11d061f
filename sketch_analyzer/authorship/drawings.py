"""Drawings that have been measured: what recognizers, verifiers and trials learn from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sketch_analyzer.authorship.style import Style, style_of
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array, Sketch


@dataclass(frozen=True, eq=False)
class Drawings:
    """Sketches, each with its style."""

    sketches: Sequence[Sketch] = ()
    styles: Sequence[Style] = ()

    @classmethod
    def of(cls, sketches: Iterable[Sketch]) -> "Drawings":
        """Measures the sketches."""
        sketches = list(sketches)
        return cls(sketches, [*map(style_of, sketches)])

    def __len__(self) -> int:
        return len(self.sketches)

    def __add__(self, other: "Drawings") -> "Drawings":
        return Drawings([*self.sketches, *other.sketches], [*self.styles, *other.styles])

    @cached_property
    def authors(self) -> Array:
        """Each drawing's author, or "" if it names none."""
        return np.array([each.author or "" for each in self.sketches], dtype=object)

    @cached_property
    def words(self) -> Array:
        """Each drawing's subject, or "" if it names none."""
        return np.array([each.word or "" for each in self.sketches], dtype=object)

    @cached_property
    def people(self) -> Array:
        """Each drawing's author, numbered in the order of their names. It is an error if one has none."""
        for place, sketch in enumerate(self.sketches, 1):
            if not sketch.author:
                raise SketchError(f"drawing {sketch.id or place} has no author")
        return number(self.authors)

    def where(self, chosen: Array | Sequence[bool]) -> "Drawings":
        return self.at(np.flatnonzero(chosen).tolist())

    def at(self, indices: Sequence[int]) -> "Drawings":
        return Drawings([self.sketches[i] for i in indices], [self.styles[i] for i in indices])

    def by(self, *names: str | None) -> "Drawings":
        return self.where([author in names for author in self.authors])

    def comparable(self) -> "Drawings":
        """Without the authors of a single drawing, who cannot be both enrolled and questioned."""
        kept = self.where(np.bincount(self.people)[self.people] > 1)
        if len(set(kept.authors)) < 2:
            raise SketchError("telling people apart needs two or more authors with two or more drawings each")
        return kept


def number(names: Sequence[str] | Array) -> Array:
    """For each name, its index among the distinct names in order."""
    return np.unique(np.array(names, dtype=object), return_inverse=True)[1]
