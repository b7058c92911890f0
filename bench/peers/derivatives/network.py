import numpy as np
from fuselage import grad


def value(first: np.ndarray, last: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    scores = np.tanh(x @ first / 10) @ last
    scores = scores - scores.max(axis=1, keepdims=True)
    return (np.log(np.exp(scores).sum(axis=1)) - (scores * y).sum(axis=1)).mean()


def kernel(first: np.ndarray, last: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return grad(value)(first, last, x, y)
