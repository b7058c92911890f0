"""The work of OnGpu.java, in CuPy. Its argument is the base-2 logarithm of the number of elements."""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cupy as cp

SAMPLES, CALLS = 9, 10


def report(name: str, work: Callable[[], object]) -> None:
    seconds = []
    for _ in range(SAMPLES):
        start = time.perf_counter()
        for _ in range(CALLS):
            work()
        cp.cuda.Device().synchronize()
        seconds.append((time.perf_counter() - start) / CALLS)
    print(f"{name:15}{statistics.median(seconds) * 1e3:10.3f} ms in CuPy")


def main() -> None:
    scope: dict = {}
    exec((Path(__file__).parent / "workloads" / "black_scholes.py").read_text(), scope)
    scope["np"] = cp
    a, b, c = (0.1 + cp.random.random(1 << int(sys.argv[1]), dtype=cp.float32) for _ in range(3))
    m = a.reshape(1 << int(sys.argv[1]) // 2, -1)
    square = a[: len(m) ** 2 // 16].reshape(len(m) // 4, -1)
    report("triad", lambda: a * 2 + b * c)
    report("broadcast", lambda: m - m[0])
    report("black_scholes", lambda: scope["kernel"](a, b, c))
    report("sum", a.sum)
    report("column_sums", lambda: m.sum(0))
    report("scan", a.cumsum)
    report("compact", lambda: a[a > 0.6])
    report("sort", lambda: cp.sort(a))
    report("histogram", lambda: cp.bincount((a * 900).astype(cp.int32), minlength=1000))
    report("matmul", lambda: square @ square)
    report("rfft", lambda: cp.fft.rfft(a))
    report("rfft2", lambda: cp.fft.rfft2(m))


if __name__ == "__main__":
    main()
