"""Derives the numbers behind the math functions, and writes Coefficients.java.

Run `python3 tools/coefficients.py`; with --check it fails if the Java file is out of date.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, localcontext
from pathlib import Path

from exact import LN2, ONE, PI, asin, atan, atanh, cos, erf, pi, rounded, sin
from minimax import Function, sample, shortest

SOURCES = Path(__file__).resolve().parent.parent / "core/src/main/java"
TABLE = SOURCES / "dev/fuselage/internal/math/Coefficients.java"
PRECISIONS = (24, 53)  # significand bits of float32 and float64
ROOT2 = Decimal(2).sqrt()
MAX_S_SQUARED = ((ROOT2 - 1) / (ROOT2 + 1)) ** 2


@dataclass(frozen=True)
class Fit:
    """A polynomial P near `target`. `weight` turns P's error into the relative error of its user."""

    name: str
    summary: str
    low: Decimal | float
    high: Decimal | float
    target: Function
    weight: Function
    tolerance: float = 0.25  # in units of 2^-precision
    float32_high: float | None = None
    precisions: tuple[int, int] = PRECISIONS  # lower where Newton's method follows

    def java(self) -> Iterator[str]:
        yield f"  /** {self.summary}. */"
        yield f"  static final Polynomial {self.name} ="
        yield "      new Polynomial("
        for bits, precision, end in zip(PRECISIONS, self.precisions, (",", ");")):
            high = self.float32_high if bits == 24 and self.float32_high else self.high
            samples = sample(self.target, self.weight, Decimal(self.low), Decimal(high))
            coefficients, error = shortest(samples, bits, Decimal(self.tolerance) / 2**precision)
            yield f"          // On [{self.low:.4g}, {high:.4g}], with a relative error of 2^{error.ln() / LN2:.1f}."
            yield from array(coefficients, "x^{}", end)


@dataclass(frozen=True)
class Split:
    """A constant as a sum of floats, each the rounding of what those before it leave."""

    name: str
    summary: str
    value: Decimal
    parts: int = 2

    def java(self) -> Iterator[str]:
        yield f"  /** {self.summary}. */"
        yield f"  static final SplitConstant {self.name} ="
        yield "      new SplitConstant("
        for bits, end in zip(PRECISIONS, (",", ");")):
            parts: list[float] = []
            for _ in range(self.parts):
                parts.append(rounded(self.value - sum(map(Decimal, parts)), bits))
            yield from array(parts, "part {}", end)


def array(values: list[float], label: str, end: str) -> Iterator[str]:
    yield "          new double[] {"
    for i, value in enumerate(values):
        yield f"            {re.sub(r'(?<=[0-9a-f])0+p', 'p', value.hex())}, // {label.format(i)}"
    yield "          }" + end


def two_over_pi_words() -> Iterator[str]:
    words = 19  # the largest float64 needs bits 970 to 1,161
    with localcontext(prec=400):
        bits = int(2 / pi() * 2 ** (64 * words))
    yield "  /** The bits of 2/pi, after a word of zeros for those before the binary point. */"
    yield "  static final long[] TWO_OVER_PI_WORDS = {"
    for i in range(words + 1):
        yield f"    0x{bits >> 64 * (words - i) & (2**64 - 1):016x}L, // to bit {64 * i}"
    yield "  };"


def odd_tail(function: Function) -> Function:
    """P such that function(x) = x + x^3 P(x^2)."""
    return lambda z: (function(z.sqrt()) / z.sqrt() - 1) / z


def odd_weight(function: Function) -> Function:
    return lambda z: z * z.sqrt() / function(z.sqrt())


def exp_tail(r: Decimal) -> Decimal:
    return (r.exp() - 1 - r) / (r * r)


# An angle's quadrant is chosen in working precision, so its remainder can pass pi/4 a little.
ANGLE_SQUARED, FLOAT32_ANGLE_SQUARED = 0.786**2, 0.83**2

ENTRIES: list[Fit | Split] = [
    Split("LN_2", "The natural logarithm of 2", LN2),
    Split("LOG2_E", "The base-2 logarithm of e", 1 / LN2),
    Split("LOG10_E", "The base-10 logarithm of e", ONE.exp().log10()),
    Split("LOG10_2", "The base-10 logarithm of 2", Decimal(2).log10()),
    Split("HALF_PI", "A right angle", PI / 2, parts=3),
    Split("TWO_THIRDS", "The coefficient of s^3 in 2 atanh(s)", 2 * ONE / 3),
    Fit("EXP", "For exp(r) = 1 + r + r^2 P(r)", -0.3466, 0.3466, exp_tail, lambda r: r * r / r.exp()),
    Fit("EXPM1", "For expm1(r) = r + r^2 P(r)", -0.3466, 0.3466, exp_tail, lambda r: r * r / (r.exp() - 1), 0.1),
    Fit("EXP2", "For 2^r = 1 + r P(r)", -0.5, 0.5, lambda r: (2**r - 1) / r, lambda r: r / 2**r),
    Fit(
        "ATANH",
        "For 2 atanh(s) = 2s - s^3 P(s^2)",
        0,
        MAX_S_SQUARED,
        lambda z: -2 * odd_tail(atanh)(z),
        lambda z: z / 2,
    ),
    Fit(
        "PRECISE_ATANH",
        "For 2 atanh(s) = 2s + 2/3 s^3 + s^5 P(s^2), with bits to spare",
        0,
        MAX_S_SQUARED,
        lambda z: 2 * (odd_tail(atanh)(z) - ONE / 3) / z,
        lambda z: z * z / 2,
        2**-12,
    ),
    Fit(
        "SIN",
        "For sin(r) = r + r^3 P(r^2)",
        0,
        ANGLE_SQUARED,
        odd_tail(sin),
        odd_weight(sin),
        float32_high=FLOAT32_ANGLE_SQUARED,
    ),
    Fit(
        "COS",
        "For cos(r) = 1 + r^2 P(r^2)",
        0,
        ANGLE_SQUARED,
        lambda z: (cos(z.sqrt()) - 1) / z,
        lambda z: z / cos(z.sqrt()),
        float32_high=FLOAT32_ANGLE_SQUARED,
    ),
    Fit("ASIN", "For asin(s) = s + s^3 P(s^2)", 0, 0.25, odd_tail(asin), odd_weight(asin)),
    Fit("ATAN", "For atan(t) = t + t^3 P(t^2)", 0, 1, odd_tail(atan), odd_weight(atan), 0.3),
    Fit(
        "ERF",
        "For erf(x) = x + x P(x^2)",
        0,
        1,
        lambda z: erf(z.sqrt()) / z.sqrt() - 1,
        lambda z: z.sqrt() / erf(z.sqrt()),
    ),
    Fit(
        "LOG_ERFC",
        "For erf(1 + u) = 1 - exp(P(u))",
        0,
        5,
        lambda u: (1 - erf(1 + u)).ln(),
        lambda u: 1 / erf(1 + u) - 1 + Decimal("1e-14"),  # the floor keeps P close where erfc vanishes
        float32_high=3,
    ),
    Fit(
        "CBRT",
        "For a first guess, cbrt(1 + f) = P(f)",
        1 / ROOT2 - 1,
        ROOT2 - 1,
        lambda f: (1 + f) ** (ONE / 3),
        lambda f: (1 + f) ** (-ONE / 3),
        precisions=(13, 19),
    ),
]


def source(script: str, table: Path, imports: list[str], members: list[Iterator[str]]) -> str:
    header = [
        f"// Written by tools/{script}. Change that script, not this file.",
        f"package {'.'.join(table.parent.relative_to(SOURCES).parts)};",
        "",
        *([*(f"import {name};" for name in imports), ""] if imports else []),
        "/** Constants and near-minimax polynomials, each for float32 and then for float64. */",
        f"final class {table.stem} {{",
        f"  private {table.stem}() {{}}",
    ]
    return "\n\n".join("\n".join(block) for block in [header, *members]) + "\n}\n"


def write(script: str, table: Path, imports: list[str], members: list[Iterator[str]]) -> None:
    parser = argparse.ArgumentParser(description=f"Writes {table.name}.")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    if not parser.parse_args().check:
        table.write_text(source(script, table, imports, members))
    elif table.read_text() != source(script, table, imports, members):
        sys.exit(f"{table} is out of date: run tools/{script}")


if __name__ == "__main__":
    write("coefficients.py", TABLE, [], [*(entry.java() for entry in ENTRIES), two_over_pi_words()])
