import numpy as np


def kernel(x: np.ndarray) -> np.ndarray:
    return (x + x.T) / 2
