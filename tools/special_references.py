"""Writes the table that SpecialAccuracyTest compares with, from mpmath at 60 digits or more.

    python3 tools/special_references.py > core/src/test/resources/special-references.txt

A line is a function, a region of its domain, the bits of a float, its arguments, and its value.
"""

import argparse
import math
import random
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import mpmath as mp

mp.mp.dps = 60
Real = mp.mpf
Draw = Callable[[int], tuple[float, ...]]  # from the bits of a float


@dataclass(frozen=True)
class Case:
    name: str
    exact: Callable[..., Real]
    draw: Draw
    region: str = "all"


def spread(low: float, high: float) -> float:
    """Uniform in its logarithm."""
    return math.exp(random.uniform(math.log(low), math.log(high)))


def sign() -> int:
    return random.choice((-1, 1))


def tiniest(bits: int) -> float:
    return 1e-44 if bits == 32 else 1e-322


def hugest(bits: int) -> float:
    return 1e36 if bits == 32 else 1e305


def near(centre: float, bits: int) -> float:
    return centre * (1 + sign() * spread(1e-7 if bits == 32 else 2e-16, 0.3))


def positive(bits: int, reach: float = 200) -> float:
    return random.choice(
        (spread(tiniest(bits), hugest(bits)), spread(1e-3, reach), random.uniform(0, 10), random.uniform(0, 2.5))
    )


def signed(reach32: float, reach64: float) -> Draw:
    """Any magnitude, but mostly up to where the function overflows or vanishes."""

    def draw(bits: int) -> tuple[float]:
        reach = reach32 if bits == 32 else reach64
        return (sign() * (random.uniform(0, reach) if random.random() < 0.3 else positive(bits, reach)),)

    return draw


def probability(bits: int) -> float:
    return random.choice(
        (random.random(), random.random(), spread(tiniest(bits), 1), spread(1e-9, 1), 1 - spread(1e-16, 1), near(0.5, bits))
    )


def around(*zeros: float) -> Draw:
    return lambda bits: (near(random.choice(zeros), bits) if random.random() < 0.3 else positive(bits),)


def negative(reach32: float, reach64: float) -> Draw:
    def draw(bits: int) -> tuple[float]:
        x = random.uniform(0, random.choice((9, reach32 if bits == 32 else reach64)))
        return (-random.choice((x, x, near(math.ceil(x), bits), spread(tiniest(bits), 1))),)

    return draw


def erfcx(x: Real) -> Real:
    if x > 1e20:
        return 1 / (x * mp.sqrt(mp.pi))
    with mp.workdps(110):
        return mp.erfc(x) * mp.exp(x * x) if x > -30 else mp.inf


def erfc(x: Real) -> Real:
    return mp.erfc(max(min(x, 100), -100))


def ndtr(x: Real) -> Real:
    return erfc(-x / mp.sqrt(2)) / 2


def log_ndtr(x: Real) -> Real:
    return mp.log1p(-ndtr(-x)) if x > 0 else mp.log(erfcx(-x / mp.sqrt(2)) / 2) - x * x / 2


def erfcinv(c: Real) -> Real:
    if c > 1e-10:
        return mp.erfinv(1 - c)
    return mp.findroot(lambda x: mp.log(mp.erfc(x) / c), mp.sqrt(-mp.log(c)))


def gammaln(x: Real) -> Real:
    return mp.re(mp.loggamma(x))


def weights(bits: int) -> tuple[float, float]:
    return sign() * spread(1e-3, 1e3), positive(bits)


CASES = [
    Case("erfc", erfc, signed(10.1, 27.3)),
    Case("erfcx", erfcx, signed(9.4, 26.7)),
    Case("ndtr", ndtr, signed(14.2, 38.5)),
    Case("log_ndtr", log_ndtr, signed(14.2, 38.5)),
    Case("erfinv", mp.erfinv, lambda bits: (sign() * probability(bits),)),
    Case("erfcinv", erfcinv, lambda bits: (2 * probability(bits),)),
    Case("ndtri", lambda p: -mp.sqrt(2) * erfcinv(2 * p), lambda bits: (probability(bits),)),
    Case("gamma", mp.gamma, lambda bits: (abs(signed(35, 171.7)(bits)[0]),), "positive"),
    Case("gamma", mp.gamma, negative(42, 184), "negative"),
    Case("gammaln", gammaln, around(1, 2), "positive"),
    Case("gammaln", gammaln, negative(1e3, 1e6), "negative"),
    Case("digamma", mp.digamma, around(1.4616321449683623), "positive"),
    Case("digamma", lambda x: mp.digamma(1 - x) - mp.pi * mp.cospi(x) / mp.sinpi(x), negative(30, 30), "negative"),
    Case("expit", lambda x: 1 / (1 + mp.exp(-x)), signed(104, 745)),
    Case("log_expit", lambda x: -mp.log1p(mp.exp(-x)), signed(104, 745)),
    Case("logit", lambda p: mp.log(p / (1 - p)), lambda bits: (probability(bits),)),
    Case("xlogy", lambda x, y: x * mp.log(y), weights),
    Case("xlog1py", lambda x, y: x * mp.log1p(y), weights),
    Case("entr", lambda x: -x * mp.log(x), around(1)),
    Case("i0", lambda x: mp.besseli(0, x), signed(92, 714)),
    Case("i0e", lambda x: mp.besseli(0, x) * mp.exp(-abs(x)), signed(92, 714)),
]


def single(x: float) -> float:
    return struct.unpack("f", struct.pack("f", x))[0] if abs(x) < 3e38 else math.inf


def lines(case: Case, bits: int, count: int) -> Iterator[str]:
    """Seeded arguments at which the value neither overflows nor vanishes."""
    random.seed(f"{case.name} {case.region} {bits}")
    while count:
        arguments = [single(x) if bits == 32 else x for x in case.draw(bits)]
        try:
            value = case.exact(*map(Real, arguments))
        except (ValueError, ZeroDivisionError):  # a pole
            continue
        if mp.isfinite(value) and tiniest(bits) < abs(value) < (3e38 if bits == 32 else 1.7e308):
            count -= 1
            written = " ".join(f"{x:.9g}" if bits == 32 else repr(x) for x in arguments)
            yield f"{case.name} {case.region} {bits} {written} {mp.nstr(value, 12 if bits == 32 else 20)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=40, help="lines for each function, region and type")
    parser.add_argument("names", nargs="*", help="only these functions")
    options = parser.parse_args()
    for case in CASES:
        if case.name in options.names or not options.names:
            for bits in (32, 64):
                print("\n".join(lines(case, bits, options.count)))


if __name__ == "__main__":
    main()
