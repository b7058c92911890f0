"""Times gradients beside jitted JAX on the same source, and beside their own functions.

From the project's root:  bench/run derivatives [WORKLOAD]...
Times are medians in ms. "x value" is the gradient's time over its function's.
"MiB" is the peak resident memory of a process that computes it once, less that of one that only loads the inputs.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import jax
import numpy as np
from compare import Arrays, load, ours, timed
from inputs import uniform
from scaling import peak_mib

INPUTS = {
    "network": lambda: uniform("first", 200, 256) | uniform("last", 256, 10) | uniform("x", 4096, 200) | uniform("y", 4096, 10),
    "vega": lambda: uniform("volatility", 252) | uniform("shocks", 20_000, 252),
    "forces": lambda: uniform("place", 2000, 3),
    "per_example": lambda: uniform("w", 50) | uniform("x", 200_000, 50) | uniform("y", 200_000),
    "smoothing": lambda: uniform("image", 1200, 1200),
}

IN_JAX = """
import sys, jax, numpy
jax.config.update("jax_enable_x64", True)
sys.modules["fuselage"] = jax
exec(open(sys.argv[1]).read())
np = jax.numpy
inputs = jax.block_until_ready(jax.device_put([numpy.load(path) for path in sys.argv[3:]]))
jax.block_until_ready(jax.jit(eval(sys.argv[2]))(*inputs))
"""


def medians(script: Path, inputs: Arrays) -> tuple[float, float]:
    """JAX's time, and ours."""
    traced, held = jax.jit(load(script, jax.numpy)), jax.device_put(inputs)
    theirs = timed(lambda: traced(**held).block_until_ready())[1]
    mine = ours(["./fuselage", "bench"], script, inputs, np.asarray(traced(**held)))
    if isinstance(mine, str):
        sys.exit(f"{script.stem}: {mine}")
    return theirs, mine["median_ms"]


def peaks(script: Path, inputs: Arrays, folder: str) -> tuple[float, float]:
    """JAX's memory, and ours."""
    files = {name: f"{folder}/{name}.npy" for name in inputs}
    for name, path in files.items():
        np.save(path, inputs[name])

    def in_jax(function: str) -> float:
        command = ["time", "--format=%M", sys.executable, "-c", IN_JAX, str(script), function, *files.values()]
        return int(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()[-1]) / 1024

    def in_fuselage(expression: str) -> float:
        return peak_mib(script.read_text() + expression, *(f"{name}={path}" for name, path in files.items()))

    return (
        in_jax("kernel") - in_jax("lambda *inputs: sum(array.sum() for array in inputs)"),
        in_fuselage(f"kernel({', '.join(inputs)}).copy()") - in_fuselage(" + ".join(f"{name}.sum()" for name in inputs)),
    )


if __name__ == "__main__":
    jax.config.update("jax_enable_x64", True)
    sys.modules["fuselage"] = jax
    print(f"{'':15}" + "".join(f"{h:>10}" for h in ("jax", "x value", "MiB", "fuselage", "x value", "MiB", "lead")))
    leads: list[float] = []
    for name in sys.argv[1:] or INPUTS:
        script, inputs = Path(__file__).absolute().parent / "derivatives" / f"{name}.py", INPUTS[name]()
        with tempfile.TemporaryDirectory() as folder:
            alone = Path(folder) / script.name
            alone.write_text(script.read_text() + "kernel = value\n")
            gradient, value, peak = medians(script, inputs), medians(alone, inputs), peaks(script, inputs, folder)
        leads.append(gradient[0] / gradient[1])
        cells = "".join(f"{gradient[i]:10.1f}{gradient[i] / value[i]:10.1f}{peak[i]:10.0f}" for i in (0, 1))
        print(f"{name:15}{cells}{leads[-1]:10.2f}", flush=True)
    print(f"lead over JAX: geometric mean {statistics.geometric_mean(leads):.2f}, lowest {min(leads):.2f}")
