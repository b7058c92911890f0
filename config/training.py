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
