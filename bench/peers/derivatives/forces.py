import numpy as np
from fuselage import grad


def value(place: np.ndarray) -> np.ndarray:
    gap = place[:, None, :] - place[None, :, :]
    return (1 / np.sqrt((gap * gap).sum(axis=2) + 0.01)).sum()


def kernel(place: np.ndarray) -> np.ndarray:
    return grad(value)(place)
