import numpy as np
from fuselage import grad


def value(image: np.ndarray) -> np.ndarray:
    u = image
    for step in range(4):
        u = u[1:-1, 1:-1] + 0.1 * np.tanh(u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2] - 4 * u[1:-1, 1:-1])
    return (u * u).sum()


def kernel(image: np.ndarray) -> np.ndarray:
    return grad(value)(image)
