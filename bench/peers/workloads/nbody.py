import numpy as np


def kernel(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
    dx = x[None, :] - x[:, None]
    dy = y[None, :] - y[:, None]
    dz = z[None, :] - z[:, None]
    r2 = dx * dx + dy * dy + dz * dz + 0.01
    pull = 1 / (r2 * np.sqrt(r2))
    return np.stack([(dx * pull).sum(axis=1), (dy * pull).sum(axis=1), (dz * pull).sum(axis=1)])
