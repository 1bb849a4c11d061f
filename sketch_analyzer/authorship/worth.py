"""What a check is worth, in plain words. The rates are those of the benchmark `authorship`."""

from sketch_analyzer.authorship.hand import Detail

OF_NOTHING = "There is too little ink to judge."


def of_alignment(genuine: int, forged: int) -> str:
    if genuine >= 10 and forged >= 10:
        examples, rates = "10 genuine examples and 10 forgeries", (0.8, 0.4)
    elif genuine >= 5:
        examples, rates = "5 genuine examples", (3.5, 4)
    else:
        examples, rates = "one genuine example", (10, 9)
    return _hint(f"On tablet signatures, with {examples}, it {_errors(*rates, others='skilled forgeries')}.")


def of_style(method: str, detail: Detail, has_others: bool) -> str:
    """`has_others` says whether forgeries, or other people's drawings, were learned from."""
    if method == "paper":
        return _hint("In our trials the paper's method was little better than tossing a coin.")
    if detail is Detail.SHAPE:
        return _hint(f"From pictures it {_errors(7, 60)}.")
    if detail is Detail.ORDER:
        return _hint(f"From smoothed strokes it {_errors(16, 28)}.")
    own, shared = ((4, 8), (24, 32)) if has_others else ((3, 12), (3, 96))
    return _hint(
        f"With everyone on a device of their own it {_errors(*own)}; "
        f"with children on one shared tablet, {shared[0]}% and {shared[1]}%."
    )


def _errors(refused: float, passed: float, others: str = "other people's") -> str:
    return f"refused {refused}% of genuine ones and passed {passed}% of {others}"


def _hint(rates: str) -> str:
    return f"A hint, not proof. {rates}"
