"""Elementary functions to 80 digits, on Decimals, and rounding to binary formats."""

from collections.abc import Callable
from decimal import Decimal, getcontext
from fractions import Fraction

getcontext().prec = 80
ONE = Decimal(1)


def series(first: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """The sum of a series whose term n is the one before it times ratio(n)."""
    total, term, n = first, first, 1
    while total + (term := term * ratio(n)) != total:
        total, n = total + term, n + 1
    return total


def sin(x: Decimal) -> Decimal:
    return series(x, lambda n: -x * x / (2 * n * (2 * n + 1)))


def cos(x: Decimal) -> Decimal:
    return series(ONE, lambda n: -x * x / (2 * n * (2 * n - 1)))


def atan(x: Decimal) -> Decimal:
    """By Euler's series, which converges for every x."""
    return series(x / (1 + x * x), lambda n: 2 * n * x * x / ((2 * n + 1) * (1 + x * x)))


def asin(x: Decimal) -> Decimal:
    return atan(x / (1 - x * x).sqrt())


def atanh(x: Decimal) -> Decimal:
    return ((1 + x) / (1 - x)).ln() / 2


def pi() -> Decimal:
    return 4 * atan(ONE)


def erf(x: Decimal) -> Decimal:
    return series(x, lambda n: 2 * x * x / (2 * n + 1)) * 2 * (-x * x).exp() / PI.sqrt()


def rounded(value: Decimal, bits: int) -> float:
    """The nearest number with a significand of so many bits."""
    exact = Fraction(value)
    exponent = exact.numerator.bit_length() - exact.denominator.bit_length()
    unit = Fraction(2) ** (exponent - bits + (abs(exact) >= Fraction(2) ** exponent))
    return float(round(exact / unit) * unit)


PI = pi()
LN2 = Decimal(2).ln()
