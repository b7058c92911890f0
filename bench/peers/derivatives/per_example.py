import numpy as np
from fuselage import grad, vmap


def loss(w: np.ndarray, row: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    return np.log1p(np.exp(-wanted * (row @ w) / 30))


def value(w: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return vmap(loss, in_axes=(None, 0, 0))(w, x, y)


def kernel(w: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return (vmap(grad(loss), in_axes=(None, 0, 0))(w, x, y) ** 2).sum(axis=1)
