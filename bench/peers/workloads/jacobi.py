import numpy as np


def kernel(grid: np.ndarray) -> np.ndarray:
    a = grid.copy()
    for step in range(20):
        a[1:-1, 1:-1] = 0.25 * (a[:-2, 1:-1] + a[2:, 1:-1] + a[1:-1, :-2] + a[1:-1, 2:])
    return a
