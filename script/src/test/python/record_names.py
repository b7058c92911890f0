"""Writes the names of the attributes of the installed NumPy and SciPy into NumPyNames.java:

    python record_names.py
"""

import re
import sys
import textwrap
from pathlib import Path

import numpy as np
import scipy
from scipy import fft, linalg, signal, special

TARGET = Path(__file__).resolve().parents[2] / "main/java/dev/fuselage/script/internal/numpy/NumPyNames.java"
OWNERS: dict[str, list[object]] = {
    "numpy": [np],
    "numpy.linalg": [np.linalg],
    "numpy.random": [np.random],
    "numpy.fft": [np.fft],
    "numpy.testing": [np.testing],
    "numpy.exceptions": [np.exceptions],
    "numpy.lib": [np.lib],
    "numpy.lib.stride_tricks": [np.lib.stride_tricks],
    "scipy": [scipy],
    "scipy.fft": [fft],
    "scipy.linalg": [linalg],
    "scipy.signal": [signal],
    "scipy.special": [special],
    "ndarray": [np.ndarray],
    "generic": [np.float64, np.int64, np.complex128, np.void],
    "dtype": [np.dtype],
    "ufunc": [np.ufunc],
    "flatiter": [np.flatiter],
    "Generator": [np.random.Generator],
    "NpzFile": [np.lib.npyio.NpzFile],
}
PACKAGES = "PIL cupy cv2 dask h5py jax matplotlib numba pandas polars pyarrow pytest seaborn sklearn statsmodels sympy tensorflow torch tqdm xarray"


def table() -> str:
    owned = {owner: {name for one in objects for name in dir(one)} for owner, objects in OWNERS.items()}
    owned["modules"] = {*sys.stdlib_module_names, *PACKAGES.split()}
    lines: list[str] = []
    for owner, every in owned.items():
        names = sorted(name for name in every if not name.startswith("_"))
        lines += [f"{owner}:", *textwrap.wrap(" ".join(names), 94, initial_indent="  ", subsequent_indent="  ")]
    return textwrap.indent("\n".join(lines), " " * 6)


if __name__ == "__main__":
    TARGET.write_text(re.sub(r'""".*"""', f'"""\n{table()}\n      """', TARGET.read_text(), flags=re.DOTALL))
