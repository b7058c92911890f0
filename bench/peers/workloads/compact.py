import numpy as np


def kernel(a: np.ndarray) -> np.ndarray:
    return a[a > 0.6]
