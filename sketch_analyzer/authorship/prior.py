"""What was learned in advance, from other people, and the file in which it ships."""

from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from sketch_analyzer.authorship.dictionary import Dictionary
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.metric import Metric
from sketch_analyzer.ink import Array

SHIPPED = Path(__file__).with_name("prior.npz")


@dataclass(frozen=True)
class Prior:
    """The segment dictionary, and a metric for each level of detail; the last is over timing alone.

    `names` has each attribute's name.
    `copy_weights` weigh a `Figure`'s clues: one row for when no forgery is known, and one for when some are.
    """

    dictionary: Dictionary
    metrics: tuple[Metric, ...]
    names: Array
    copy_weights: Array

    def metric(self, detail: Detail) -> Metric:
        """The metric over all the attributes that a drawing of this detail has."""
        return self._timed if detail is Detail.TIMING else self.metrics[detail]

    @cached_property
    def _timed(self) -> Metric:
        return self.metrics[Detail.SPACING].beside(self.metrics[Detail.TIMING])

    def save(self, path: Path) -> None:
        arrays = asdict(self.dictionary) | {
            "names": self.names,
            "copy weights": self.copy_weights,
        }
        for detail, metric in zip(Detail, self.metrics, strict=True):
            halved = asdict(metric) | {"axes": metric.axes.astype(np.float16)}
            arrays |= {f"{detail.name} {field}": values for field, values in halved.items()}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Prior":
        with np.load(path) as arrays:
            metrics = tuple(
                Metric(
                    *(
                        arrays[f"{detail.name} {field}"].astype(float)
                        for field in ("centre", "noise", "axes", "between")
                    )
                )
                for detail in Detail
            )
            dictionary = Dictionary(arrays["centres"], arrays["spreads"])
            return cls(dictionary, metrics, arrays["names"], arrays["copy weights"])


@cache
def shipped() -> Prior:
    return Prior.load(SHIPPED)
