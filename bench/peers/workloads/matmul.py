import numpy as np


def kernel(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a @ b
