"""What was learned in advance, from other people, and the file in which it ships."""

from dataclasses import dataclass
from pathlib import Path

from sketch_analyzer.authorship.dictionary import Dictionary
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.metric import Metric
from sketch_analyzer.ink import Array, arrays

SHIPPED = Path(__file__).with_name("prior.msgpack")


@dataclass(frozen=True)
class Prior:
    """The segment dictionary, and metrics for people on their `own_devices` and on a `shared_device`.

    Each has a metric for every level of detail below timing; `timing` is over that level's features alone.
    `names` has each feature's name. `signature_weights` weigh a `SignatureModel`'s features: one row for
    when no forgery is known, and one for when some are.
    """

    dictionary: Dictionary
    own_devices: list[Metric]
    shared_device: list[Metric]
    timing: Metric
    names: list[str]
    signature_weights: Array

    def metric(self, detail: Detail, shared: bool = False) -> Metric:
        """The metric over all the features that a drawing of this detail has."""
        metrics = self.shared_device if shared else self.own_devices
        return metrics[-1].beside(self.timing) if detail is Detail.TIMING else metrics[detail]


def shipped() -> Prior:
    """The prior that comes with the package."""
    return arrays.read(SHIPPED, Prior)
