"""Drawings that have been measured: what recognizers, verifiers and cross-validations work on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sketch_analyzer.authorship.style import Style, style_of
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.ink.copies import are_copies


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
        """Those for which `chosen` is true."""
        return self.at(np.flatnonzero(chosen).tolist())

    def at(self, indices: Sequence[int]) -> "Drawings":
        """Those at these indices, in that order."""
        return Drawings([self.sketches[i] for i in indices], [self.styles[i] for i in indices])

    def by(self, *names: str | None) -> "Drawings":
        """Those by any of these authors."""
        return self.where([author in names for author in self.authors])

    def signed(self, names: Sequence[str]) -> "Drawings":
        """The same drawings, each under its name in `names`."""
        pairs = zip(self.sketches, names, strict=True)
        return Drawings([replace(sketch, author=name) for sketch, name in pairs], self.styles)

    def distinct(self) -> "Drawings":
        """Without second copies of an author's drawing, which would flatter any cross-validation.

        Of several copies, the first with the most detail stays.
        """
        authors: dict[str, list[int]] = {}
        for index in sorted(range(len(self)), key=lambda index: -self.styles[index].detail):
            authors.setdefault(self.authors[index], []).append(index)
        kept = np.ones(len(self), dtype=bool)
        for own in authors.values():
            prints = [self.styles[index].fingerprint for index in own]
            kept[own] = are_copies(prints, prints).argmax(axis=1) == np.arange(len(own))
        return self.where(kept)

    def comparable(self) -> "Drawings":
        """The distinct drawings of those who have several, and so can be both enrolled and questioned."""
        kept = self.distinct()
        kept = kept.where(np.bincount(kept.people)[kept.people] > 1)
        if len(set(kept.authors)) < 2:
            raise SketchError(
                "telling people apart needs two or more authors with two or more different drawings each"
            )
        return kept


def number(names: Sequence[str] | Array) -> Array:
    """For each name, its index among the distinct names in order."""
    return np.unique(np.array(names, dtype=object), return_inverse=True)[1]
