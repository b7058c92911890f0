"""Smooths a noisy trace, removes its drift, and measures its peaks."""

import numpy as np

t = np.linspace(0, 10, 2001)
centres = np.array([2.0, 4.5, 8.0])[:, None]
drift = np.polyval([0.01, -0.05, 0.3], t)
trace = np.exp(-((t - centres) ** 2) * 20).sum(axis=0) + drift + 0.05 * np.sin(t * 977)

window = np.exp(-np.linspace(-3, 3, 41) ** 2)
smooth = np.convolve(trace - drift, window / window.sum(), mode="same")
slope = np.gradient(smooth, 0.005)
is_peak = (slope[:-1] > 0) & (slope[1:] <= 0) & (smooth[:-1] > 0.5)
level = np.select([smooth > 0.8, smooth > 0.2], [2, 1], 0)

print(t[:-1][is_peak].round(1), np.trapezoid(smooth, t).round(3), np.bincount(level))
