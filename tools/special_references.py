"""Writes the table that SpecialAccuracyTest compares with, from mpmath at 70 digits or more.

    python3 tools/special_references.py > core/src/test/resources/dev/fuselage/special-references.txt

A line is a function, a region of its domain, the bits of a float, its arguments, and its value. In the
region "complex", each number is two parts.
"""

import argparse
import math
import random
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import mpmath as mp

mp.mp.dps = 70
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


def pair(bits: int) -> tuple[float, float]:
    return positive(bits, 1e3), positive(bits, 1e3)


def negative_pair(bits: int) -> tuple[float, float]:
    """On a grid, so that their sum is exact."""
    return -random.randrange(1, 20 << 12) / 4096, random.randrange(-20 << 12, 40 << 12) / 4096


def beta(a: Real, b: Real) -> Real:
    with mp.workdps(400):
        return mp.gamma(a) * mp.gamma(b) * mp.rgamma(a + b)


def shape(bits: int) -> float:
    return random.choice(
        (spread(1e-12, 1), random.uniform(0, 3), random.randint(1, 40) / 2, spread(1, 1e4), spread(1e2, 1e18))
    )


def deviations(bits: int) -> float:
    return random.choice((random.gauss(0, 1.5), random.uniform(-6, 6), random.uniform(-1, 1) * (13 if bits == 32 else 38)))


def gamma_point(bits: int) -> tuple[float, float]:
    a = shape(bits)
    x = a + math.sqrt(a + 1) * deviations(bits)
    return a, x if x > 0 and (a > 1e3 or random.random() < 0.8) else random.choice((spread(1e-30, 1), spread(1e-2, 700)))


def beta_point(bits: int) -> tuple[float, float, float]:
    a, b = shape(bits), shape(bits)
    log_odds = math.log((a + 0.5) / (b + 0.5)) + deviations(bits) * math.sqrt(1 / (a + 0.5) + 1 / (b + 0.5))
    return a, b, 1 / (1 + math.exp(-log_odds))


def tail_beyond(log_density: Callable[[Real], Real], start: Real, width: Real) -> Real:
    """The integral of a falling density from `start` on, by quadrature. A negative width goes down."""
    top = log_density(start)
    scaled = mp.quad(lambda t: mp.exp(log_density(start + t * width) - top), [0, 3, 10, 30, 130], method="gauss-legendre")
    return scaled * abs(width) * mp.exp(top)


def sharp_tails(log_density: Callable[[Real], Real], at: Real, slope: Real, sharpness: Real) -> tuple[Real, Real]:
    """Both tails of a narrow distribution, for which mpmath's series would take too long."""
    width = 1 / (abs(slope) + mp.sqrt(sharpness))
    near = tail_beyond(log_density, at, -width if slope > 0 else width)
    return (near, 1 - near) if slope > 0 else (1 - near, near)


def gamma_tails(a: Real, x: Real) -> tuple[Real, Real]:
    if a < 1e3:
        return mp.gammainc(a, 0, x, regularized=True), mp.gammainc(a, x, mp.inf, regularized=True)
    scale = mp.loggamma(a)
    return sharp_tails(lambda v: a * v - mp.exp(v) - scale, mp.log(x), a - x, a)


def beta_tails(a: Real, b: Real, x: Real) -> tuple[Real, Real]:
    if not 0 < x < 1:
        raise ValueError("x is at an end")
    scale = mp.log(mp.beta(a, b))
    if min(a, b) > 1e3:
        slope = a - (a + b) * x
        return sharp_tails(lambda v: a * v - (a + b) * mp.log1p(mp.exp(v)) - scale, mp.log(x / (1 - x)), slope, a * b / (a + b))
    powers = mp.exp(a * mp.log(x) + b * mp.log1p(-x) - scale)
    if x > (a + 1) / (a + b + 2):
        near = powers * beta_fraction(b, a, 1 - x)
        return 1 - near, near
    near = powers * beta_fraction(a, b, x)
    return near, 1 - near


def beta_fraction(a: Real, b: Real, x: Real) -> Real:
    """Gauss's continued fraction for 2F1(a + b, 1; a + 1; x) / a, from the bottom up."""
    fraction = Real(1)
    for m in range(250, -1, -1):
        even = 1 + (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2) * fraction)
        fraction = 1 - (a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1) * even)
    return 1 / (a * fraction)


def quantile(name: str, tails: Callable[..., tuple[Real, Real]], side: int, point: Draw) -> Case:
    """Draws a point, rounds its tail to a float, and then moves the point to match by the secant method."""
    starts: list[Real] = []

    def draw(bits: int) -> tuple[float, ...]:
        while True:
            *shapes, x = (Real(single(v) if bits == 32 else v) for v in point(bits))
            if min(shapes) >= 0.1 and x > 0 and (len(shapes) == 1 or x < 1 - 1e-6):
                p = tails(*shapes, x)[side]
                if (1e-37 if bits == 32 else 1e-307) < p < 1 - 1e-4:
                    starts.append(x)
                    return *map(float, shapes), float(p)

    def exact(*arguments: Real) -> Real:
        *shapes, p = arguments
        before, x = starts[-1] * (1 - Real(1e-17)), starts[-1]
        missed_before = tails(*shapes, before)[side] - p
        while abs(x - before) > x * 1e-18:
            missed = tails(*shapes, x)[side] - p
            before, missed_before, x = x, missed, x - missed * (x - before) / (missed - missed_before)
        return x

    return Case(name, exact, draw)


def plane(bits: int) -> tuple[float, float]:
    reach = random.choice((1.5, 4, 9, 30))
    return tuple(random.choice((random.uniform(-reach, reach),) * 3 + (sign() * spread(1e-9, 1e3),)) for _ in "xy")


def in_plane(name: str, exact: Callable[[mp.mpc], mp.mpc]) -> Case:
    return Case(name, lambda x, y: exact(mp.mpc(x, y)), plane, "complex")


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
    Case("beta", beta, pair, "positive"),
    Case("beta", beta, negative_pair, "negative"),
    Case("betaln", lambda a, b: mp.log(beta(a, b)), pair, "positive"),
    Case("betaln", lambda a, b: mp.log(abs(beta(a, b))), negative_pair, "negative"),
    Case("gammainc", lambda a, x: gamma_tails(a, x)[0], gamma_point),
    Case("gammaincc", lambda a, x: gamma_tails(a, x)[1], gamma_point),
    Case("betainc", lambda a, b, x: beta_tails(a, b, x)[0], beta_point),
    Case("betaincc", lambda a, b, x: beta_tails(a, b, x)[1], beta_point),
    quantile("gammaincinv", gamma_tails, 0, gamma_point),
    quantile("gammainccinv", gamma_tails, 1, gamma_point),
    quantile("betaincinv", beta_tails, 0, beta_point),
    quantile("betainccinv", beta_tails, 1, beta_point),
    Case("expit", lambda x: 1 / (1 + mp.exp(-x)), signed(104, 745)),
    Case("log_expit", lambda x: -mp.log1p(mp.exp(-x)), signed(104, 745)),
    Case("logit", lambda p: mp.log(p / (1 - p)), lambda bits: (probability(bits),)),
    Case("xlogy", lambda x, y: x * mp.log(y), weights),
    Case("xlog1py", lambda x, y: x * mp.log1p(y), weights),
    Case("entr", lambda x: -x * mp.log(x), around(1)),
    Case("i0", lambda x: mp.besseli(0, x), signed(92, 714)),
    Case("i0e", lambda x: mp.besseli(0, x) * mp.exp(-abs(x)), signed(92, 714)),
    in_plane("erf", mp.erf),
    in_plane("erfc", mp.erfc),
    in_plane("erfcx", lambda z: mp.erfc(z) * mp.exp(z * z)),
    in_plane("loggamma", mp.loggamma),
    in_plane("digamma", mp.digamma),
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
            parts = (value.real, value.imag) if case.region == "complex" else (value,)
            digits = " ".join(mp.nstr(part, 12 if bits == 32 else 20) for part in parts)
            yield f"{case.name} {case.region} {bits} {written} {digits}"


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
