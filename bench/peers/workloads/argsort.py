import numpy as np


def kernel(keys: np.ndarray) -> np.ndarray:
    return np.argsort(keys, kind="stable")
