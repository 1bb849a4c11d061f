"""What a check is worth, in plain words. The rates come from `python -m benchmarks DATA authorship`."""

from sketch_analyzer.authorship.hand import Detail


def worth(method: str, basis: str, detail: Detail, has_others: bool) -> str:
    """`has_others` says whether forgeries, or other people's drawings, were learned from."""
    return "A hint, not proof."
