"""Derives the numbers behind the special functions, and writes SpecialCoefficients.java.

Run `python3 tools/special_coefficients.py`; with --check it fails if the Java file is out of date.
"""

from decimal import Decimal

from coefficients import SOURCES, Fit, Split, write
from exact import ONE, PI, sin
from exact_special import HALF_LOG_TWO_PI, digamma, digamma_root, erfcinv, erfcx, i0, i0e, log_gamma, stirling
from minimax import Function

TABLE = SOURCES / "dev/fuselage/internal/math/special/SpecialCoefficients.java"
IMPORTS = ["dev.fuselage.internal.math.Polynomial", "dev.fuselage.internal.math.SplitConstant"]
HALF = ONE / 2
DIGAMMA_ROOT = digamma_root()


def relative(name: str, summary: str, low: float, high: float, target: Function, **options: float) -> Fit:
    """A fit whose user has the relative error that the polynomial has."""
    return Fit(name, summary, low, high, target, lambda x: 1 / target(x), **options)


def squeezed(function: Function, centre: float) -> Function:
    """The function of x as one of t = (x - centre) / (x + centre)."""
    return lambda t: function(Decimal(centre) * (1 + t) / (1 - t))


def erfinv_ratio(w: Decimal) -> Decimal:
    """erfinv(y) / y, where w = -log(1 - y^2)."""
    y = (1 - (-w).exp()).sqrt()
    return erfcinv((-w).exp() / (1 + y)) / y


def erfinv_tail(u: Decimal) -> Decimal:
    w = (Decimal(13) / 32 - u) ** -4
    return erfinv_ratio(w) / w.sqrt() - 1


def stirling_error(x: Decimal) -> Decimal:
    return log_gamma(x) - stirling(x)


def digamma_tail(z: Decimal) -> Decimal:
    x = 1 / z.sqrt()
    return (x.ln() - 1 / (2 * x) - digamma(x)) / z


def reciprocal_factorial_tail(u: Decimal) -> Decimal:
    f = u + HALF
    return ((-log_gamma(1 + f)).exp() - 1) / (f * (1 - f))


def unweighted(_: Decimal) -> Decimal:
    return ONE


ENTRIES: list[Fit | Split] = [
    Split("HALF_LOG_TWO_PI", "The constant of Stirling's formula", HALF_LOG_TWO_PI),
    Split("DIGAMMA_ROOT", "The positive zero of digamma", DIGAMMA_ROOT),
    Split("ROOT_TWO", "The square root of 2", Decimal(2).sqrt()),
    Fit(
        "ERFCX",
        "For erfcx(x) = (1/2 + P(t)) / (1/2 + x), with t = (x - 4) / (x + 4)",
        -1,
        1,
        squeezed(lambda x: erfcx(x) * (HALF + x) - HALF, 4),
        lambda _: 2 * ONE,
        0.4,
    ),
    relative(
        "ERFINV",
        "For erfinv(y) = y P(w - 3), with w = -log(1 - y^2)",
        -3,
        4,
        lambda u: erfinv_ratio(u + 3),
    ),
    Fit(
        "ERFINV_TAIL",
        "For erfinv(y) = y sqrt(w) (1 + P(13/32 - w^(-1/4)))",
        13 / 32 - 7**-0.25,
        13 / 32 - 745**-0.25,
        erfinv_tail,
        unweighted,
        float32_high=13 / 32 - 104**-0.25,
    ),
    relative(
        "LOG_GAMMA",
        "For gammaln(x) = (x - 1) (x - 2) P(t), with t = (x - 3) / (x + 3)",
        -0.5,
        5 / 11,
        squeezed(lambda x: log_gamma(x) / ((x - 1) * (x - 2)), 3),
    ),
    relative(
        "DIGAMMA",
        "For digamma(x) = (x - root) P(t) / (x + 3), with the same t",
        -0.5,
        5 / 11,
        squeezed(lambda x: digamma(x) * (x + 3) / (x - DIGAMMA_ROOT), 3),
    ),
    Fit(
        "STIRLING",
        "For gammaln(x) = Stirling's formula + P(1/x^2) / x",
        0,
        1 / 64,
        lambda z: stirling_error(1 / z.sqrt()) / z.sqrt(),
        unweighted,
    ),
    Fit("DIGAMMA_TAIL", "For digamma(x) = log(x) - 1/(2x) - P(1/x^2) / x^2", 0, 1 / 64, digamma_tail, lambda z: z / 2),
    Fit(
        "RECIPROCAL_FACTORIAL",
        "For 1 / gamma(1 + f) = 1 + f (1 - f) P(f - 1/2)",
        -0.5,
        0.5,
        reciprocal_factorial_tail,
        unweighted,
    ),
    relative(
        "POISSON_PEAK",
        "For x^x exp(-x) / gamma(1 + x) = P(t) / sqrt(x), with t = (x - 6) / (x + 6)",
        -5 / 7,
        1,
        squeezed(lambda x: (-stirling_error(x) - HALF_LOG_TWO_PI).exp(), 6),
        tolerance=0.5,
    ),
    Fit(
        "SIN_PI",
        "For sin(pi r) / pi = r + r^3 P(r^2)",
        0,
        0.25,
        lambda z: (sin(PI * z.sqrt()) / (PI * z.sqrt()) - 1) / z,
        lambda z: 2 * z,
    ),
    Fit(
        "I0",
        "For i0(x) = 1 + x^2 P(x^2)",
        0,
        64,
        lambda z: (i0(z.sqrt()) - 1) / z,
        lambda z: z / i0(z.sqrt()),
    ),
    relative(
        "I0_TAIL",
        "For i0e(x) = P(1/x - 1/16) / sqrt(x)",
        -1 / 16,
        1 / 16,
        lambda u: i0e(1 / (u + ONE / 16)) / (u + ONE / 16).sqrt(),
    ),
]

if __name__ == "__main__":
    write("special_coefficients.py", TABLE, IMPORTS, [entry.java() for entry in ENTRIES])
