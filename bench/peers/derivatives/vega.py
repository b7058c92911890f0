import numpy as np
from fuselage import grad


def value(volatility: np.ndarray, shocks: np.ndarray) -> np.ndarray:
    paths = np.exp(np.cumsum(0.06 * volatility * (shocks - 0.6) - 0.002 * volatility**2, axis=1))
    return np.maximum(paths.mean(axis=1) - 0.9, 0).mean()


def kernel(volatility: np.ndarray, shocks: np.ndarray) -> np.ndarray:
    return grad(value)(volatility, shocks)
