"""Moved to `sketch_analyzer.wording`."""

from sketch_analyzer.wording import counted, probability, sentence, spoken

__all__ = ["counted", "probability", "sentence", "spoken"]
