"""The method and the problem of WaveEquation.java, in NumPy."""

import statistics
import timeit

import numpy as np

POINTS = 500_000


def slope(y: np.ndarray) -> np.ndarray:
    out = np.zeros_like(y)
    out[:POINTS] = y[POINTS:]
    out[POINTS + 1 : -1] = y[: POINTS - 2] - 2 * y[1 : POINTS - 1] + y[2:POINTS]
    return out


def ten_steps(y: np.ndarray, h: float = 0.1) -> np.ndarray:
    for _ in range(10):
        k1 = slope(y)
        k2 = slope(y + h / 3 * k1)
        k3 = slope(y + h * (k2 - k1 / 3))
        k4 = slope(y + h * (k1 - k2 + k3))
        y = y + h / 8 * (k1 + 3 * (k2 + k3) + k4)
    return y


if __name__ == "__main__":
    start = np.concatenate([0.1 + np.random.default_rng(1).random(POINTS), np.zeros(POINTS)])
    seconds = statistics.median(timeit.repeat(lambda: ten_steps(start), number=1, repeat=9))
    print(f"WaveEquation in NumPy: {seconds * 1e3:.1f} ms")
