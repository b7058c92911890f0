import numpy as np


def kernel(start: np.ndarray) -> np.ndarray:
    x = start
    v = start * 0
    for step in range(5000):
        v = v - 0.001 * x - 0.0001 * v
        x = x + 0.001 * v
    return x
