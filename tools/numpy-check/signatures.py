"""Surveys the script language against the real signatures and attributes of NumPy and SciPy.

Each call below is repeated with every other parameter that NumPy gives the function: at its default, by keyword and
by position, and at other values. What NumPy accepts must give its answer, or a NotImplementedError that names the cause.
"""

import inspect
import re
from collections.abc import Iterator

import numpy as np
from check import check_and_exit, in_numpy, options
from families import Case

SETUP = """from scipy import fft, linalg, signal, special
m = np.array([[3.0, 1, 2], [6, 5, 4]])
v = np.array([1.0, 2, 4])
i = np.array([1, 0, 1])
s = np.array([[9.0, 2, 1], [2, 7, 3], [1, 3, 6]])
rng = np.random.default_rng(0)
"""


def members(owner: str, names: str) -> str:
    return " ".join(f"{owner}.{name}" for name in names.split())


TRANSFORMS = "fft ifft rfft irfft hfft ihfft fft2 ifft2 rfft2 irfft2 fftn ifftn rfftn irfftn fftshift ifftshift"

# The least arguments, and the functions that take them.
NUMPY_CALLS: dict[str, str] = {
    "m": "np.all np.any np.amax np.min np.nanmin np.nanmax np.argmax np.argmin np.nanargmax np.nanargmin np.sum np.prod np.nansum np.nanprod"
    " np.mean np.nanmean np.var np.std np.nanvar np.nanstd np.median np.nanmedian np.average np.ptp np.count_nonzero np.cumsum np.cumprod"
    " np.sort np.argsort np.unique np.histogram np.array np.asarray np.asanyarray np.ascontiguousarray np.copy np.zeros_like np.ones_like"
    " np.round np.nan_to_num np.angle np.real np.ravel np.transpose np.squeeze np.flip np.fliplr np.diff np.diagonal np.diag np.tril"
    " np.trace np.cov np.corrcoef np.gradient np.trapezoid np.linalg.norm np.size np.argwhere np.sqrt np.abs np.atleast_2d np.add.reduce"
    " np.subtract.accumulate rng.permutation rng.choice",
    "m, v": "np.add np.less np.divmod np.matmul np.dot np.inner np.outer np.isclose np.allclose np.array_equal np.isin np.append np.cross"
    " np.searchsorted np.digitize np.multiply.outer np.broadcast_arrays",
    "v, v": "np.convolve np.polyval np.searchsorted np.meshgrid np.atleast_1d",
    "m, 1": "np.roll np.repeat np.tile np.pad np.take np.expand_dims np.split np.array_split np.full_like np.quantile np.nanpercentile",
    "2": "np.zeros np.ones np.eye np.identity np.arange rng.random rng.standard_normal rng.integers np.random.randint",
    "1, 2": "np.linspace np.logspace np.full np.unravel_index rng.uniform rng.normal np.random.uniform",
    "[m, m]": "np.concatenate np.stack np.vstack np.hstack np.column_stack",
    "m, (3, 2)": "np.reshape",
    "m, (2, 2, 3)": "np.broadcast_to",
    "m, 2, 5": "np.clip",
    "m, v, v": "np.interp",
    "m, m": "np.tensordot",
    "i": "np.bincount m.take",
    "v, i": "np.take_along_axis",
    "v, 2": "np.lib.stride_tricks.sliding_window_view",
    "'f4'": "m.astype",
    "6": "m.reshape",
    "": "m.copy m.T.flatten m.T.ravel m.argsort m.all m.trace m.cumsum m.round m.squeeze",
}
CALLS: list[tuple[str, str]] = [
    *NUMPY_CALLS.items(),
    ("m", members("np", "cumulative_sum unstack sort_complex unwrap nancumsum")),
    ("m, 1", members("np", "partition argpartition delete")),
    ("m, v", members("np", "vecdot kron intersect1d setdiff1d setxor1d histogram_bin_edges")),
    ("i", members("np", "packbits lexsort vander ediff1d trim_zeros")),
    ("v, v", "np.histogram2d np.correlate"),
    ("v, v * v, 1", "np.polyfit"),
    ("m, 'f4'", "np.astype"),
    ("'ij,j', m, v", "np.einsum"),
    ("m", members("np.linalg", "svd svdvals qr pinv matrix_rank cond matrix_norm vector_norm trace diagonal")),
    ("s", members("np.linalg", "cholesky eigh eigvalsh")),
    ("m.T, v", "np.linalg.lstsq"),
    ("m, m", members("np.linalg", "cross vecdot tensordot")),
    ("m", members("np.fft", TRANSFORMS)),
    ("m", members("fft", TRANSFORMS)),
    ("4", "np.fft.fftfreq np.fft.rfftfreq fft.next_fast_len"),
    ("", members("rng", "exponential standard_exponential poisson gumbel laplace logistic lognormal rayleigh standard_cauchy")),
    ("2", members("rng", "gamma standard_gamma chisquare standard_t pareto power weibull zipf")),
    ("2, 0.5", members("rng", "beta binomial negative_binomial f vonmises wald noncentral_chisquare")),
    ("v, s", "rng.multivariate_normal"),
    ("5, v / 7", "rng.multinomial"),
    ("v", "rng.dirichlet rng.permuted"),
    ("m", members("special", "softmax log_softmax logsumexp erfc gammaln expit")),
    ("m, v", members("special", "xlogy gammainc")),
    ("s, m", members("signal", "convolve correlate fftconvolve convolve2d correlate2d")),
    ("v, [2, 1], m", "signal.lfilter"),
    ("s", members("linalg", "cholesky lu_factor expm")),
    ("s, v", members("linalg", "solve_triangular")),
]

# Values to try for a parameter, besides those of the next list.
VALUES: dict[str, list[str]] = {
    "axis": ["(1, 0)", "()"],
    "dtype": ["'f4'", "complex", "object", "'U3'", "'g'"],
    "order": ["'F'", "'A'", "'K'"],
    "casting": ["'unsafe'", "'no'"],
    "mode": ["'wrap'", "'clip'", "'same'", "'valid'", "'mean'", "'r'", "'complete'"],
    "method": ["'lower'", "'fft'", "'cholesky'"],
    "kind": ["'stable'", "'table'"],
    "side": ["'right'"],
    "bins": ["'auto'"],
    "ord": ["'nuc'", "'fro'", "np.inf"],
    "out": ["np.zeros((2, 3))", "np.zeros(())", "np.zeros(2)"],
    "range": ["(0, 3)"],
    "sorter": ["[0, 1, 2]"],
    "where": ["m > 2"],
    "weights": ["m"],
    "indexing": ["'ij'"],
    "norm": ["'ortho'", "'forward'"],
    "s": ["(3, 4)"],
    "UPLO": ["'U'"],
    "trans": ["'T'", "2"],
    "boundary": ["'wrap'", "'symm'"],
}
NUMBERS = ["0", "1", "-1", "v", "[1, 2]"]

# Calls that NumPy accepts against its own documentation.
ACCIDENTS = re.compile(r"np\.nan(median|percentile)\(.*zeros\(\(?2|np\.(linalg\.)?tensordot\(.*-1|fft\.(ir|h)fft\(m, (n=)?0")

# Functions whose results are fixed only up to sign or order.
ARBITRARY = re.compile(r"rng|np\.random|np\.linalg\.(svd|qr|eigh)$|np\.(arg)?partition")


def values_for(parameter: inspect.Parameter) -> list[str]:
    if isinstance(parameter.default, bool) or parameter.name in ("keepdims", "copy", "stable", "descending", "density"):
        return ["True", "False", *VALUES.get(parameter.name, [])]
    takes_numbers = parameter.name == "axis" or parameter.name not in VALUES
    return VALUES.get(parameter.name, []) + (NUMBERS if takes_numbers else [])


def default_of(parameter: inspect.Parameter) -> str | None:
    return repr(parameter.default) if isinstance(parameter.default, (bool, int, float, str, type(None))) else None


def variants(function: str, given: str, scope: dict[str, object]) -> Iterator[tuple[str, str]]:
    """Further arguments for a call, each with the name that a refusal must give."""
    signature = inspect.signature(eval(function, scope))
    bound = signature.bind(*eval(f"[{given}]", scope)).arguments
    skipped: list[str | None] = []
    for name, parameter in signature.parameters.items():
        if name in bound or parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if default := default_of(parameter):
            yield f"{name}={default}", ""
        for value in values_for(parameter):
            yield f"{name}={value}", name
            if parameter.kind != parameter.KEYWORD_ONLY and None not in skipped:
                yield ", ".join([*map(str, skipped), value]), name
        skipped.append(default)


def calls() -> Iterator[Case]:
    scope: dict[str, object] = {"np": np}
    exec(SETUP, scope)
    for given, functions in CALLS:
        for function in functions.split():
            for more, name in variants(function, given, scope):
                call = f"{function}({', '.join(filter(None, [given, more]))})"
                if ACCIDENTS.match(call):
                    continue
                source = f"{SETUP}result = {call}\nif isinstance(result, (tuple, list)):\n    result = result[-1]"
                # A ufunc leaves what `where` skips uninitialised.
                unspecified = bool(ARBITRARY.match(function)) or (name == "where" and isinstance(eval(function, scope), np.ufunc))
                yield Case(source, tolerance=1e-6, any_values=unspecified, may_refuse=name and f"{name}|object")


def attributes() -> Iterator[Case]:
    scope: dict[str, object] = {"np": np}
    exec(SETUP, scope)
    for owner in "np np.linalg np.fft np.random np.testing fft linalg signal special m m[0,0] m.dtype np.add rng".split():
        for name in dir(eval(owner, scope)):
            if not name.startswith("_"):
                yield Case(f"{SETUP}{owner}.{name}\nresult = 0", may_refuse=name)


def accepted(case: Case) -> bool:
    try:
        return isinstance(in_numpy(case), np.ndarray)
    except Exception:  # NumPy has other ways to refuse
        return False


if __name__ == "__main__":
    parser = options(__doc__)
    parser.add_argument("--only", default="", help="a pattern that the call or attribute must contain")
    args = parser.parse_args()
    chosen = (case for case in [*calls(), *attributes()] if re.search(args.only, case.source.removeprefix(SETUP)))
    check_and_exit({f"call-{n}": case for n, case in enumerate(filter(accepted, chosen))}, args)
