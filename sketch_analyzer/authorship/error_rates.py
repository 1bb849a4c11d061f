"""How often each kind of check errs, in plain words."""

# The percentages of genuine drawings refused and of others passed, by row of the benchmark "Checking a
# drawing". A test holds them to that table in docs/benchmarks.md.
RATES = {
    "canvas.test: 5 others known": (0.7, 0.9),
    "museum: 5 others known": (0.8, 5.4),
    "signatures: 5 genuine, 0 forged": (2.0, 2.2),
    "signatures: 10 genuine, 10 forged": (0.7, 0.0),
}

OF_NOTHING = "There is too little ink to judge."
_HINT = "A hint, not proof."
OF_PAPER = f"{_HINT} In trials the paper's method was little better than tossing a coin."


def of_alignment(genuine: int, forged: int) -> str:
    """For a signature, given the numbers of genuine examples and of forgeries."""
    if genuine >= 10 and forged >= 10:
        examples, case = "10 genuine examples and 10 forgeries", "10 genuine, 10 forged"
    else:
        examples, case = "5 genuine examples", "5 genuine, 0 forged"
    errors = _errors(f"signatures: {case}", "skilled forgeries")
    fewer = " With fewer, it errs more." if genuine < 5 else ""
    return f"{_HINT} In trials on tablet signatures, with {examples}, it {errors}.{fewer}"


def of_style(can_pass: bool) -> str:
    """`can_pass` says whether enough other hands are known for a drawing to be called genuine."""
    if not can_pass:
        return f"{_HINT} With so few other hands to compare, it can refuse a drawing but never pass one."
    refused, passed = map(_percent, RATES["museum: 5 others known"])
    return (
        f"{_HINT} In trials with a device for each person it {_errors('canvas.test: 5 others known')}. "
        f"With children on one tablet it refused {refused} and passed {passed}."
    )


def _errors(case: str, others: str = "other people's") -> str:
    refused, passed = map(_percent, RATES[case])
    return f"refused {refused} of genuine drawings and passed {passed} of {others}"


def _percent(rate: float) -> str:
    return f"{rate:.0f}%" if rate >= 1 else "under 1%"
