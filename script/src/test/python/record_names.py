"""Writes the names of the installed NumPy's attributes into NumPyNames.java:

    python record_names.py
"""

import re
import textwrap
from pathlib import Path

import numpy as np

TARGET = Path(__file__).resolve().parents[2] / "main/java/dev/fuselage/script/internal/numpy/NumPyNames.java"
OWNERS: dict[str, list[object]] = {
    "numpy": [np],
    "numpy.linalg": [np.linalg],
    "numpy.random": [np.random],
    "ndarray": [np.ndarray],
    "generic": [np.float64, np.int64, np.complex128, np.void],
    "dtype": [np.dtype],
    "ufunc": [np.ufunc],
    "flatiter": [np.flatiter],
    "Generator": [np.random.Generator],
    "NpzFile": [np.lib.npyio.NpzFile],
}


def table() -> str:
    lines: list[str] = []
    for owner, objects in OWNERS.items():
        names = sorted({name for one in objects for name in dir(one) if not name.startswith("_")})
        lines += [f"{owner}:", *textwrap.wrap(" ".join(names), 94, initial_indent="  ", subsequent_indent="  ")]
    return textwrap.indent("\n".join(lines), " " * 6)


if __name__ == "__main__":
    TARGET.write_text(re.sub(r'""".*"""', f'"""\n{table()}\n      """', TARGET.read_text(), flags=re.DOTALL))
