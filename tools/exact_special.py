"""Special functions to some 50 digits or more, on Decimals."""

from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache
from math import comb, prod

from exact import ONE, PI, erf, series

SHIFT = 60  # from here up, 30 terms of Stirling's series give 65 digits
TERMS = range(1, 31)
HALF_LOG_TWO_PI = (2 * PI).ln() / 2


@cache
def bernoulli(n: int) -> Fraction:
    return Fraction(1) if n == 0 else -sum(comb(n + 1, k) * bernoulli(k) for k in range(n)) / Fraction(n + 1)


def even_bernoulli(k: int) -> Decimal:
    return Decimal(bernoulli(2 * k).numerator) / bernoulli(2 * k).denominator


def stirling(x: Decimal) -> Decimal:
    return (x - ONE / 2) * x.ln() - x + HALF_LOG_TWO_PI


def log_gamma(x: Decimal) -> Decimal:
    y = x + SHIFT
    rest = sum(even_bernoulli(k) / (2 * k * (2 * k - 1) * y ** (2 * k - 1)) for k in TERMS)
    return stirling(y) + rest - prod((x + k for k in range(SHIFT)), start=ONE).ln()


def digamma(x: Decimal) -> Decimal:
    y = x + SHIFT
    rest = sum(even_bernoulli(k) / (2 * k * y ** (2 * k)) for k in TERMS)
    return y.ln() - 1 / (2 * y) - rest - sum(1 / (x + k) for k in range(SHIFT))


def digamma_root() -> Decimal:
    """The positive one, by the secant method."""
    before, x = Decimal("1.46"), Decimal("1.47")
    while abs(x - before) > Decimal("1e-45"):
        before, x = x, x - digamma(x) * (x - before) / (digamma(x) - digamma(before))
    return x


def erfcx(x: Decimal) -> Decimal:
    """By Laplace's continued fraction, where 1 - erf(x) would cancel."""
    if x < 6:
        return (1 - erf(x)) * (x * x).exp()
    fraction = x
    for k in range(200, 0, -1):
        fraction = x + k / (2 * fraction)
    return 1 / (fraction * PI.sqrt())


def erfcinv(c: Decimal) -> Decimal:
    """By Newton's method on log erfc, which is concave."""
    x, step = (-c.ln()).sqrt(), ONE
    while abs(step) > Decimal("1e-45"):
        step = (erfcx(x).ln() - x * x - c.ln()) * erfcx(x) * PI.sqrt() / 2
        x += step
    return x


def i0(x: Decimal) -> Decimal:
    return series(ONE, lambda n: x * x / (4 * n * n))


def i0e(x: Decimal) -> Decimal:
    if x < 200:
        return i0(x) / x.exp()
    with localcontext(prec=60):  # the series diverges, but only after its terms have vanished
        return series(ONE, lambda n: (2 * n - 1) ** 2 / (8 * n * x)) / (2 * PI * x).sqrt()
