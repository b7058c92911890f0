"""Near-minimax polynomials with floating-point coefficients, by Lawson's algorithm."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from itertools import count

from exact import ONE, PI, cos, rounded

Function = Callable[[Decimal], Decimal]
NODES = [(1 - cos(PI * (2 * i + 1) / 320)) / 2 for i in range(160)]  # Chebyshev's, on [0, 1]
LAWSON_STEPS = 12


@dataclass(frozen=True)
class Sample:
    x: Decimal
    y: Decimal
    weight: Decimal


def sample(target: Function, weight: Function, low: Decimal, high: Decimal) -> list[Sample]:
    points = (low + (high - low) * node for node in NODES)
    return [Sample(x, target(x), abs(weight(x))) for x in points]


def errors(samples: list[Sample], coefficients: list[Decimal]) -> list[Decimal]:
    return [s.weight * abs(s.y - sum(c * s.x**i for i, c in enumerate(coefficients))) for s in samples]


def solve(rows: list[list[Decimal]]) -> list[Decimal]:
    """Gauss-Jordan elimination of an augmented, positive definite matrix."""
    for i in range(len(rows)):
        pivot = [v / rows[i][i] for v in rows[i]]
        rows = [pivot if j == i else [v - row[i] * p for v, p in zip(row, pivot)] for j, row in enumerate(rows)]
    return [row[-1] for row in rows]


def complete(samples: list[Sample], fixed: list[Decimal], terms: int) -> list[Decimal]:
    """The best polynomial that starts with `fixed`: least squares, reweighted towards the worst errors."""
    free = range(len(fixed), terms)
    powers = [[s.x**i for i in range(2 * terms)] for s in samples]
    rests = [s.y - sum(c * p for c, p in zip(fixed, row)) for s, row in zip(samples, powers)]
    emphasis = [s.weight**2 for s in samples]
    for _ in range(LAWSON_STEPS):
        moments = [sum((e * row[i] for e, row in zip(emphasis, powers)), 0 * ONE) for i in range(2 * terms)]
        right = {i: sum((e * r * row[i] for e, r, row in zip(emphasis, rests, powers)), 0 * ONE) for i in free}
        coefficients = fixed + solve([[moments[i + j] for j in free] + [right[i]] for i in free])
        missed = errors(samples, coefficients)
        worst = max(missed)
        emphasis = [e * (m / worst + ONE / 16) for e, m in zip(emphasis, missed)]
    return coefficients


def shortest(samples: list[Sample], bits: int, tolerance: Decimal) -> tuple[list[float], Decimal]:
    """The polynomial of fewest terms whose weighted error is within the tolerance, and that error."""
    terms = next(n for n in count(2) if max(errors(samples, complete(samples, [], n))) <= tolerance)
    # Each coefficient is rounded in turn, and those after it make up for the rounding.
    fixed: list[Decimal] = []
    for i in range(terms):
        fixed.append(Decimal(rounded(complete(samples, fixed, terms)[i], bits)))
    return [float(c) for c in fixed], max(errors(samples, fixed))
