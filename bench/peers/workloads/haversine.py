import numpy as np


def kernel(lat: np.ndarray, lon: np.ndarray) -> np.ndarray:
    h = np.sin((lat - 0.7) / 2) ** 2 + 0.76 * np.cos(lat) * np.sin((lon - 0.3) / 2) ** 2
    return 12742 * np.arcsin(np.sqrt(h))
