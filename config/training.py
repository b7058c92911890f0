# The launcher runs this once after a build, to record the classes that typical scripts load.
import numpy as np


def touch(x):
    e = np.exp(x - x.max(axis=1, keepdims=True))
    y = np.where(x > 0.5, np.sin(x) ** 2, np.sqrt(np.log(x + 1))) / e.sum(axis=1, keepdims=True)
    z = (y - y.mean(axis=0)) / y.std(axis=0) + x.T
    z[1:-1, 1:-1] = z[:-2, 1:-1] * 0.5 + z[2:, 1:-1]
    z[0] += 1
    flat = z.ravel()
    counts = np.bincount((x.ravel() * 9).astype(np.int64), weights=flat, minlength=10)
    order = np.argsort(np.sort(flat[flat > 0]).astype(np.int32), kind="stable")
    return np.stack([(x @ z).sum(), np.cumsum(flat).argmin(), counts.sum(), flat[order].min(), flat[flat < 0].sum()])


np.save("sample.npy", np.linspace(0, 1, 512 * 512).reshape(512, 512))
for step in range(3):
    print(touch(np.load("sample.npy")), f"{step:.2f}")


def small_steps(n):
    a = np.eye(6) + np.linspace(0, 1, 36).reshape(6, 6)
    x = np.ones(6)
    wave = np.linspace(0, 1, 3000)
    for step in range(n):
        x = a @ x / (x @ x) + np.exp(-x[::-1]).sum()
        a[1:, :2] -= 0.01 * np.outer(x[1:], x[:2]) / a[a > 0].max(axis=0)
        wave[1:-1] += 0.25 * (wave[2:] - wave[:-2])
        wave[wave > 1] = x[np.argsort(x)][0]
    for i in range(1, len(wave)):
        for j in range(3):
            wave[i] = min(wave[i - 1] + j, a[j, j:].sum())
    return wave


print(small_steps(20))
