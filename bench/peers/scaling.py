"""Times a fused expression from 10^2 to 10^8 elements beside NumPy, finds its peak memory, and times narrower vectors."""

import os
import subprocess
import sys
import tempfile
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


def peak_mib(*arguments: str) -> float:
    # GNU time is a small parent. A child of this process would start from this one's peak.
    done = subprocess.run(["time", "--format=%M", "./fuselage", "eval", *arguments], capture_output=True, text=True, check=True)
    return int(done.stderr.split()[-1]) / 1024


def memory() -> None:
    idle = peak_mib("1")
    print(f"{'triad, MiB':15}{'arrays':>12}{'over idle':>12}")
    for size in (10**7, 10**8):
        with tempfile.TemporaryDirectory() as folder:
            np.save(f"{folder}/x.npy", np.ones(size))
            peak = peak_mib("a * 2 + b * c", *(f"{name}={folder}/x.npy" for name in "abc"), "-o", f"{folder}/y.npy")
        print(f"{size:<15.0e}{4 * 8 * size / 2**20:12.0f}{peak - idle:12.0f}", flush=True)


def widths() -> None:
    print(f"{'ms':15}" + "".join(f"{label:>10}" for label in NARROW))
    for name, make in INPUTS.items():
        inputs = make()
        print(f"{name:15}" + "".join(f"{median_ms(name, inputs, flags):10.1f}" for flags in NARROW.values()), flush=True)


if __name__ == "__main__":
    {"sizes": sizes, "memory": memory, "widths": widths}[sys.argv[1]]()
