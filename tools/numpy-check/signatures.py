"""Surveys the script language against NumPy's real signatures and attributes.

Each call below is repeated with every other parameter that NumPy gives the function: at its default, by keyword and
by position, and at other values. What NumPy accepts must give its answer, or a NotImplementedError that names the cause.
"""

import inspect
import re
from collections.abc import Iterator

import numpy as np
from check import check_and_exit, in_numpy, options
from families import Case

SETUP = """m = np.array([[3.0, 1, 2], [6, 5, 4]])
v = np.array([1.0, 2, 4])
i = np.array([1, 0, 1])
rng = np.random.default_rng(0)
"""

# The least arguments, and the functions that take them.
CALLS: dict[str, str] = {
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

# Values to try for a parameter, besides those of the next list.
VALUES: dict[str, list[str]] = {
    "axis": ["(1, 0)", "()"],
    "dtype": ["'f4'", "complex", "object", "'U3'", "'g'"],
    "order": ["'F'", "'A'", "'K'"],
    "casting": ["'unsafe'", "'no'"],
    "mode": ["'wrap'", "'clip'", "'same'", "'mean'"],
    "method": ["'lower'"],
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
}
NUMBERS = ["0", "1", "-1", "v", "[1, 2]"]

# Calls that NumPy accepts against its own documentation.
ACCIDENTS = re.compile(r"np\.nan(median|percentile)\(.*zeros\(\(?2|np\.tensordot\(.*-1")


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
    for given, functions in CALLS.items():
        for function in functions.split():
            for more, name in variants(function, given, scope):
                call = f"{function}({', '.join(filter(None, [given, more]))})"
                if ACCIDENTS.match(call):
                    continue
                source = f"{SETUP}result = {call}\nif isinstance(result, (tuple, list)):\n    result = result[-1]"
                # A ufunc leaves what `where` skips uninitialised.
                unspecified = bool(re.match(r"rng|np\.random", function)) or (name == "where" and isinstance(eval(function, scope), np.ufunc))
                yield Case(source, tolerance=1e-6, any_values=unspecified, may_refuse=name and f"{name}|object")


def attributes() -> Iterator[Case]:
    for owner in ("np", "np.linalg", "np.random", "np.ones((1, 1))", "np.float64(1)", "np.dtype('f8')", "np.add", "np.random.default_rng(0)"):
        for name in dir(eval(owner)):
            if not name.startswith("_"):
                yield Case(f"{owner}.{name}\nresult = 0", may_refuse=name)


def accepted(case: Case) -> bool:
    try:
        return isinstance(in_numpy(case), np.ndarray)
    except Exception:  # NumPy has other ways to refuse
        return False


if __name__ == "__main__":
    valid = filter(accepted, [*calls(), *attributes()])
    check_and_exit({f"call-{n}": case for n, case in enumerate(valid)}, options(__doc__).parse_args())
