import numpy as np


def kernel(a: np.ndarray, weight: np.ndarray) -> np.ndarray:
    return np.bincount((a * 900).astype(np.int64), weights=weight, minlength=1000)
