"""Writes distributions.txt, which DistributionsTest holds its draws to. It needs SciPy.

Each line has a method and its arguments, and after a colon pairs of a number and the exact
probability of a draw up to that number.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy import special, stats

TABLE = Path(__file__).resolve().parent.parent / "resources/dev/fuselage/distributions.txt"
LEVELS = np.array([2e-4, 0.002, 0.02, *np.arange(0.1, 0.95, 0.1), 0.98, 0.998, 0.9998])
Cuts = tuple[np.ndarray, np.ndarray]


def continuous(law: Any) -> Cuts:
    cuts = np.array([float(f"{cut:.12g}") for cut in law.ppf(LEVELS)])
    cuts = np.unique(cuts[(np.abs(cuts) > 1e-300) & (np.abs(cuts) < 1e300)])
    return cuts, law.cdf(cuts)


def at(cuts: Any, cdf: Callable[[np.ndarray], np.ndarray]) -> Cuts:
    cuts = np.unique(np.asarray(cuts, float))
    return cuts, cdf(cuts)


def counts(law: Any) -> Cuts:
    """Every count where there are few, since a wrong sampler may miss one alone."""
    cuts = law.ppf(LEVELS)
    return at(np.arange(cuts[0], cuts[-1] + 1) if cuts[-1] - cuts[0] < 45 else cuts, law.cdf)


def nearly_normal(mean: float, variance: float) -> Cuts:
    """With a variance above 1e10, the normal law is within 1e-6 of the exact one."""
    law = stats.norm(mean, variance**0.5)
    return at(np.floor(law.ppf(LEVELS)), lambda k: law.cdf(k + 0.5))


def zipf(a: float) -> Cuts:
    """The law is cut off at 2^63."""
    total = special.zeta(a) - special.zeta(a, 2.0**63)
    cuts = [1, 2, 3, 4, 6, 10, 100, 1e4, 1e9, 1e15, 1e17, 1e18]
    return at(cuts, lambda k: (special.zeta(a) - special.zeta(a, k + 1)) / total)


def beta(a: float, b: float) -> Cuts:
    """With tiny parameters, most draws round to 0 or 1."""
    law = stats.beta(a, b)
    ends = [1e-315, 1e-300, 1e-200, 1e-100, 1e-20, 1e-3, 0.5, 0.999, 1 - 1e-12]
    return at(ends, lambda x: tiny_beta(a, b, x)) if min(a, b) < 0.01 else continuous(law)


def tiny_beta(a: float, b: float, x: np.ndarray) -> np.ndarray:
    leading_term = np.exp(a * np.log(x) - special.betaln(a, b)) / a
    return np.where(x < 1e-100, leading_term, special.betainc(a, b, x))


def vonmises(mu: float, kappa: float) -> Cuts:
    """SciPy's law lies about mu, and NumPy's from -pi to pi."""
    if kappa > 1e6:
        return continuous(stats.norm(mu, kappa**-0.5))
    law = stats.vonmises(max(kappa, 1e-300), mu)
    return at(np.round(np.linspace(-3, 3, 21), 1), lambda x: law.cdf(x) - law.cdf(-np.pi))


def binomial(n: int, p: float) -> Cuts:
    variance = n * p * (1 - p)
    if variance > 1e10:
        return nearly_normal(n * p, variance)
    return counts(stats.poisson(n * p) if n > 1e15 else stats.binom(n, p))


def hypergeometric(good: int, bad: int, sample: int) -> Cuts:
    """Sums the ratios of neighbouring terms, as SciPy is slow with large urns."""
    law = stats.hypergeom(good + bad, good, sample)
    mean, reach = good * sample / (good + bad), 10 * (good * sample / (good + bad)) ** 0.5 + 30
    k = np.arange(max(law.support()[0], int(mean - reach)), min(law.support()[1], mean + reach) + 1)
    ratios = (good - k[:-1]) / (k[:-1] + 1) * (sample - k[:-1]) / (bad - sample + k[:-1] + 1)
    logs = np.concatenate([[0], np.cumsum(np.log(ratios))])
    weights = np.exp(logs - logs.max())
    return counts(stats.rv_discrete(values=(k, weights / weights.sum())))


LAWS: dict[str, tuple[Callable[..., Cuts], list[tuple[float, ...]]]] = {
    "beta": (beta, [(2, 3), (0.5, 0.5), (0.3, 4), (4, 0.99), (1e-3, 1e-3), (1e-3, 3e-3), (1e9, 2e9)]),
    "binomial": (
        binomial,
        [(1, 0.5), (19, 0.5), (20, 0.5), (99, 0.1), (101, 0.1), (50, 0.9), (1000, 0.7)]
        + [(10**12, 0.3), (10**12, 3e-12), (10**12, 2e-11), (2**63 - 1, 1e-18), (2**63 - 1, 0.75)],
    ),
    "chisquare": (lambda df: continuous(stats.chi2(df)), [(1,), (7.5,)]),
    "exponential": (lambda scale: continuous(stats.expon(0, scale)), [(2.5,)]),
    "f": (lambda *df: continuous(stats.f(*df)), [(5, 9), (1, 0.5)]),
    "gamma": (
        lambda k, scale: continuous(stats.gamma(k, 0, scale)),
        [(1e-3, 1), (0.3, 2), (0.999, 1), (1, 1), (2.5, 3), (1e9, 1), (1e18, 1)],
    ),
    "geometric": (lambda p: counts(stats.geom(p)), [(0.3,), (0.99,), (1e-12,)]),
    "gumbel": (lambda *x: continuous(stats.gumbel_r(*x)), [(1, 2)]),
    "hypergeometric": (
        hypergeometric,
        [(5, 7, 4), (20, 20, 19), (20, 20, 20), (90, 30, 100), (700, 300, 400), (100, 9000, 8000)]
        + [(10**9 - 1, 10**9 - 1, 15), (10**5, 10**9 - 1, 90000), (10**9 - 1, 6 * 10**8, 10**9)],
    ),
    "laplace": (lambda *x: continuous(stats.laplace(*x)), [(1, 2)]),
    "logistic": (lambda *x: continuous(stats.logistic(*x)), [(1, 2)]),
    "lognormal": (lambda mean, sigma: continuous(stats.lognorm(sigma, 0, np.exp(mean))), [(1, 0.5)]),
    "logseries": (lambda p: counts(stats.logser(p)), [(0.05,), (0.6,), (0.9999,)]),
    "negativeBinomial": (lambda *x: counts(stats.nbinom(*x)), [(0.5, 0.3), (5, 0.33), (1e6, 0.01)]),
    "noncentralChisquare": (
        lambda *x: continuous(stats.ncx2(*x)),
        [(0.5, 3), (1, 50), (1.01, 2), (6, 0), (6, 1e4)],
    ),
    "noncentralF": (lambda *x: continuous(stats.ncf(*x)), [(0.8, 5, 2), (4, 9, 3)]),
    "normal": (lambda *x: continuous(stats.norm(*x)), [(1, 2)]),
    "pareto": (lambda a: continuous(stats.lomax(a)), [(3,), (0.1,)]),
    "poisson": (
        lambda mean: nearly_normal(mean, mean) if mean > 1e10 else counts(stats.poisson(mean)),
        [(1e-3,), (1,), (9.99,), (10,), (14.04,), (30,), (1234.5,), (1e15,), (9e18,)],
    ),
    "power": (lambda a: continuous(stats.powerlaw(a)), [(0.2,), (5,)]),
    "rayleigh": (lambda scale: continuous(stats.rayleigh(0, scale)), [(2,)]),
    "standardCauchy": (lambda: continuous(stats.cauchy()), [()]),
    "standardExponential": (lambda: continuous(stats.expon()), [()]),
    "standardGamma": (lambda k: continuous(stats.gamma(k)), [(4,)]),
    "standardT": (lambda df: continuous(stats.t(df)), [(0.5,), (2,), (30,)]),
    "triangular": (
        lambda left, mode, right: continuous(
            stats.triang((mode - left) / (right - left), left, right - left)
        ),
        [(-1, 0, 3), (1, 1, 2), (1, 2, 2)],
    ),
    "uniform": (lambda low, high: continuous(stats.uniform(low, high - low)), [(-1, 3)]),
    "vonmises": (vonmises, [(0, 0), (1, 1e-9), (0, 0.5), (3, 4), (-8, 2), (0.5, 1e12)]),
    "wald": (
        lambda mean, scale: continuous(stats.invgauss(mean / scale, 0, scale)),
        [(3, 2), (1, 1e4), (1e9, 1)],
    ),
    "weibull": (lambda a: continuous(stats.weibull_min(a)), [(0.3,), (4,)]),
    "zipf": (zipf, [(1.001,), (1.2,), (2,), (8,)]),
}


def line(method: str, arguments: tuple[float, ...], cuts: Cuts) -> str:
    pairs = (f"{cut!r} {level:.7g}" for cut, level in zip(*(x.tolist() for x in cuts)))
    return f"{' '.join([method, *map(repr, arguments)])}: {', '.join(pairs)}\n"


if __name__ == "__main__":
    TABLE.write_text(
        "".join(line(name, x, law(*x)) for name, (law, cases) in LAWS.items() for x in cases)
    )
