import numpy as np


def normal_cdf(d: np.ndarray) -> np.ndarray:
    k = 1 / (1 + 0.2316419 * np.abs(d))
    series = k * (0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))))
    tail = np.exp(-0.5 * d * d) * 0.3989422804 * series
    return np.where(d > 0, 1 - tail, tail)


def kernel(spot: np.ndarray, strike: np.ndarray, years: np.ndarray) -> np.ndarray:
    spread = 0.3 * np.sqrt(years)
    d = (np.log(spot / strike) + 0.065 * years) / spread
    return spot * normal_cdf(d) - strike * np.exp(-0.02 * years) * normal_cdf(d - spread)
