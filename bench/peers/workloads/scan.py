import numpy as np


def kernel(a: np.ndarray) -> np.ndarray:
    return np.cumsum(a * a)
