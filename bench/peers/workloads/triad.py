import numpy as np


def kernel(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> np.ndarray:
    return a * 2 + b * c
