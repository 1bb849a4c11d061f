"""What a check is worth, in plain words."""

from sketch_analyzer.authorship.hand import Detail

# The percentages of genuine drawings refused and of others passed, by row of the benchmark "Checking a
# drawing". Tests hold them to that table in docs/authorship.md, and measure one row again.
RATES = {
    "canvas.test: another person's drawing": (3.0, 11.9),
    "canvas.test: the same, with 5 others known": (3.8, 7.8),
    "children: another person's drawing": (3.1, 95.7),
    "children: the same, with 5 others known": (23.7, 32.2),
    "smoothed-chairs: another person's drawing": (16.0, 28.0),
    "pictures: another person's drawing": (7.0, 60.4),
    "signatures: 1 genuine, 0 forged": (10.2, 8.8),
    "signatures: 5 genuine, 0 forged": (3.5, 4.0),
    "signatures: 10 genuine, 10 forged": (0.8, 0.4),
}

OF_NOTHING = "There is too little ink to judge."
_HINT = "A hint, not proof."
OF_PAPER = f"{_HINT} In trials the paper's method was little better than tossing a coin."


def of_alignment(genuine: int, forged: int) -> str:
    if genuine >= 10 and forged >= 10:
        examples, case = "10 genuine examples and 10 forgeries", "10 genuine, 10 forged"
    elif genuine >= 5:
        examples, case = "5 genuine examples", "5 genuine, 0 forged"
    else:
        examples, case = "one genuine example", "1 genuine, 0 forged"
    errors = _errors(f"signatures: {case}", "skilled forgeries")
    return f"{_HINT} In trials on tablet signatures, with {examples}, it {errors}."


def of_style(detail: Detail, has_others: bool) -> str:
    """`has_others` says whether forgeries, or other people's drawings, were learned from."""
    case = (
        "the same, with 5 others known"
        if has_others and detail > Detail.ORDER
        else "another person's drawing"
    )
    if detail is Detail.SHAPE:
        return f"{_HINT} In trials on pictures it {_errors(f'pictures: {case}')}."
    if detail is Detail.ORDER:
        return f"{_HINT} In trials on smoothed strokes it {_errors(f'smoothed-chairs: {case}')}."
    refused, passed = map(_percent, RATES[f"children: {case}"])
    return (
        f"{_HINT} In trials with a device for each person it {_errors(f'canvas.test: {case}')}. "
        f"With children on one tablet it refused {refused} and passed {passed}."
    )


def _errors(case: str, others: str = "other people's") -> str:
    refused, passed = map(_percent, RATES[case])
    return f"refused {refused} of genuine drawings and passed {passed} of {others}"


def _percent(rate: float) -> str:
    return f"{rate:.0f}%" if rate >= 1 else "under 1%"
