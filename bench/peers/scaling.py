"""Times a fused expression from 10^2 to 10^8 elements beside NumPy, and each workload on narrower vectors."""

import os
import sys
from pathlib import Path

import numpy as np
from compare import load, ours, timed
from inputs import INPUTS, uniform

WORKLOADS = Path(__file__).absolute().parent / "workloads"
NARROW = {"no SIMD": "-Dfuselage.simd=never", "AVX2": "-XX:UseAVX=2", "128 bits": "-XX:MaxVectorSize=16"}


def median_ms(name: str, inputs: dict[str, np.ndarray], flags: str = "") -> float:
    script = WORKLOADS / f"{name}.py"
    os.environ["FUSELAGE_JAVA_OPTS"] = flags
    result = ours(["./fuselage", "bench"], script, inputs, np.asarray(load(script, np)(**inputs)))
    if isinstance(result, str):
        sys.exit(f"{name}: {result}")
    return result["median_ms"]


def sizes() -> None:
    print(f"{'triad, us':15}{'numpy':>12}{'fuselage':>12}")
    triad = load(WORKLOADS / "triad.py", np)
    for power in range(2, 9):
        inputs, calls = uniform("a b c", 10**power), max(1, 10 ** (5 - power))
        in_numpy = timed(lambda: [triad(**inputs).size for _ in range(calls)])[1] / calls
        print(f"10^{power:<12}{in_numpy * 1e3:12.1f}{median_ms('triad', inputs) * 1e3:12.1f}", flush=True)


def widths() -> None:
    print(f"{'ms':15}" + "".join(f"{label:>10}" for label in NARROW))
    for name, make in INPUTS.items():
        inputs = make()
        print(f"{name:15}" + "".join(f"{median_ms(name, inputs, flags):10.1f}" for flags in NARROW.values()), flush=True)


if __name__ == "__main__":
    {"sizes": sizes, "widths": widths}[sys.argv[1]]()
