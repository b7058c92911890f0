import numpy as np


def kernel(day: np.ndarray, discount: np.ndarray, price: np.ndarray) -> float:
    keep = (day >= 200) & (day < 700) & (discount > 0.3) & (discount < 0.8)
    return (price * discount)[keep].sum()
