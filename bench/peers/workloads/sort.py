import numpy as np


def kernel(a: np.ndarray) -> np.ndarray:
    return np.sort(a)
