"""Families for composite functions at their edges, at every size, with writes after the reads.

Programs avoid NumPy's own overflows, such as a quantile between the two ends of an integer type.
"""

from random import Random

from families import FLOATS, INTS, Case, Family, awkward, small

# Small work, then either side of where writes are deferred, then work for several threads.
SIZES = [1, 2, 5, 37, 37, 700, 4096, 4097, 9001, 100_003, 131_073]
WRITES = ["", "a[0] = 3", "a[::2] = 1", "a[:] = a[::-1].copy()", "a.fill(2)", "a += a", "a[a > 1] = 0"]


def stretched(r: Random, literal: str) -> str:
    n = r.choice(SIZES)
    return f"np.tile({literal}, {n // 5 + 1})[:{n}].copy()"  # every literal has at least 5 elements


def then_written(r: Random, array: str, expression: str) -> str:
    """The result is built lazily, and must not see what is written to its input afterwards."""
    return f"a = {array}\nresult = {expression}\n{r.choice(WRITES)}"


def interpolation(r: Random) -> Case:
    xp = r.choice(["[-7.25, 0, 0.5, 2, 100]", "[-np.inf, 0, 1, 1, np.inf]", "[-1e308, -1, 5e-324, 7, 1e308]"])
    ends = r.choice(["", ", -1, 9", ", right=np.nan"])
    x = stretched(r, awkward(r, r.choice(FLOATS)))
    return Case(then_written(r, x, f"np.interp(a, {xp}, {awkward(r, 'float64', 5)}{ends})"), ulps=2, zero_sign=False)


def histograms(r: Random) -> Case:
    dtype = r.choice(["float16", *FLOATS, "int32"])
    start, step = r.choice([(0.1, 0.1), (-3, 0.7), (1000, 1e-3), (5, 0)] + [(1e20, 0), (1e-40, 1e-42)] * (dtype in FLOATS))
    values = stretched(r, f"({start} + np.arange({r.randint(5, 40)}) * {step}).astype(np.{dtype})")
    bins = r.choice(["", "3", "17", "10, (0.1, 1.1)", "4, (5, 5)", "7, (a.min(), a.max())", "[-np.inf, 0.3, 0.3, 5]"])
    return Case(then_written(r, values, f"np.histogram(a, {bins})[{r.randint(0, 1)}]"))


def order_statistics(r: Random) -> Case:
    body = r.choice([
        "np.median(a)", "np.nanmedian(a)", "np.quantile(a, 0.3)", "np.quantile(a, [0, 1])", "np.percentile(a, [0, 40, 100])",
        "np.nanquantile(a, 1)", "np.digitize(a, [7, 1, 0], right=True)", "np.isin(a, [0.1, np.nan, -np.inf])",
        "np.unique(a, return_inverse=True)[1]", "np.ptp(a)",
    ])  # fmt: skip
    return Case(then_written(r, stretched(r, awkward(r, r.choice(FLOATS), 5)), body), ulps=4, zero_sign=False)


def complex_edges(r: Random) -> Case:
    parts = "0.0 -0.0 1.25 -4.0 np.inf -np.inf np.nan".split()
    numbers = ", ".join(f"complex({r.choice(parts)}, {r.choice(parts)})" for _ in range(7))
    part = r.choice([".real", ".imag"])
    body = r.choice([
        f"np.sqrt(a){part}", f"np.round(a, 1){part}", f"np.nan_to_num(a){part}", "np.angle(a)", "np.unique(a, return_counts=True)[1]",
    ])  # fmt: skip
    return Case(then_written(r, stretched(r, f"np.array([{numbers}])"), body), ulps=4)


def spacing(r: Random) -> Case:
    start, stop = (f"np.{r.choice(FLOATS)}({end})" if r.random() < 0.5 else end for end in r.choices(["0.1", "-7", "1e-44", "3e38", "np.inf"], k=2))
    stop = r.choice([stop, stop, f"np.array([{stop}, 1])"])
    return Case(f"result = np.linspace({start}, {stop}, {r.choice([0, *SIZES])}, endpoint={r.random() < 0.5})", zero_sign=False)


def draws(r: Random) -> Case:
    first, second = r.choices(["0", "1", "-2.5", "1e308", "-1e308", "np.inf", "np.nan", "1j", "np.array([0.5, 3])"], k=2)
    source = r.choice(["np.random", "np.random.default_rng(0)"])
    return Case(f"result = {source}.{r.choice(['uniform', 'normal'])}({first}, {second}, ({r.choice(SIZES)}, 2))", any_values=True)


def late_writes(r: Random) -> Case:
    body = r.choice([
        "np.pad(a, (2, 3), constant_values=(7, 9))", "np.pad(a.reshape(1, -1), 1, constant_values=((1, 2), (3, 4)))", "np.pad(a, 3, 'wrap')",
        "np.sort(a)", "np.unique(a)", "np.cumsum(a)", "np.roll(a, 3)", "np.repeat(a, 2)", "np.diff(a, prepend=0)", "np.clip(a, 1, 6)",
        "np.concatenate([a, a])", "np.take(a, [0, -1, 7], mode='wrap')", "a[a > 3]", "a[::2].ravel()[:1] + 0", "a.flatten()", "np.array(a)",
        "np.where(a > 3, a, 0)", "np.convolve(a, [1, 2])", "np.average(a, weights=a * 0 + 1)", "np.subtract.reduce(a, initial=1)",
    ])  # fmt: skip
    return Case(then_written(r, small(r, (r.choice(SIZES),), r.choice([*INTS, "float64"])), body), zero_sign=False)


GROUPS: dict[str, list[Family]] = {
    "edges": [interpolation, histograms, order_statistics, complex_edges, spacing, draws, late_writes],
}
