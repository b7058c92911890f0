"""Derivatives of random programs, against central differences in NumPy, and vmap against a loop."""

from collections.abc import Callable
from random import Random

import numpy as np
from check import check_and_exit, options
from families import Case
from numerics import dense

STEPS = [
    "X * Y", "X - Y.T", "np.tanh(X)", "np.exp(-X * X)", "np.log1p(X * X)", "np.sqrt(X * X + 1)", "X / (2 + np.cos(Y))", "np.abs(X)",
    "(2 + np.sin(X)) ** np.sin(Y)", "np.arctan2(X, 3 + np.sin(Y))", "np.copysign(X, Y)", "np.maximum(X, Y * 0.7 + 0.013)", "np.clip(X, -0.3, 0.4)",
    "np.where(X > 0.1, X * Y, Y)", "X - np.floor(Y * 3.1 + 0.21)", "X @ Y / N", "X - Y.mean(axis=0)", "X * Y.max(axis=1, keepdims=True)",
    "X * np.cos(Y).prod(axis=0)", "X * (Y + x).std()", "np.cumsum(X, axis=1) / N", "np.cumprod(np.cos(X), axis=0)", "np.sort(X, axis=0)",
    "X[::-1] + Y[1]", "X[np.arange(N) // 2] * Y", "np.roll(X, 1, axis=1)", "np.concatenate([X[1:], Y[:1]])", "X.T.reshape(-1)[::-1].reshape(N, N)",
    "np.pad(X, 1)[2:, :-2]", "X * np.diagonal(Y)", "np.einsum('ij,jk,ik->ij', X, Y, x) / N", "np.linalg.solve(np.tanh(X) + 2 * N * np.eye(N), Y)",
    "np.linalg.cholesky(X @ X.T + np.eye(N))", "X * np.linalg.slogdet(np.tanh(Y) + 2 * N * np.eye(N))[1]", "X * np.linalg.eigvalsh(Y + Y.T + x + x.T)",
    "np.fft.fft(X).real / N", "np.fft.irfft(np.fft.rfft(X) * np.fft.rfft(Y), N) / N", "written(X, Y)", "tallied(X, Y)",
    "np.lib.stride_tricks.sliding_window_view(np.pad(X, ((0, 0), (1, 1))), 3, axis=1).sum(axis=2)",
]  # fmt: skip
HELPERS = """
def written(a, b):
    c = a * 2
    c[1:, 0] = b[0, 1:] * c[:-1, 0]
    c[0] += c[-1]
    return c
def tallied(a, b):
    c = a.copy()
    np.add.at(c, np.arange(len(a)) // 2, b)
    return c
"""


def reference(h: float) -> dict[str, Callable]:
    def grad(f: Callable, argnums: int = 0) -> Callable:
        def derivative(*args: np.ndarray) -> np.ndarray:
            def moved(step: np.ndarray) -> float:
                return f(*args[:argnums], args[argnums] + step, *args[argnums + 1 :])

            shape = args[argnums].shape
            return np.array([(moved(e) - moved(-e)) / (2 * h) for e in h * np.eye(args[argnums].size).reshape(-1, *shape)]).reshape(shape)

        return derivative

    def vmap(f: Callable, in_axes: tuple[int | None, ...]) -> Callable:
        return lambda *args: np.stack([f(*(a if axis is None else a[i] for a, axis in zip(args, in_axes))) for i in range(3)])

    return {"np": np, "grad": grad, "vmap": vmap}


def program(r: Random) -> Case:
    """Tries again where the differences are unsteady, which they are beside a kink."""
    n, names, lines = r.choice([2, 3, 5, 9]), ["x", "w"], []
    for i in range(r.randint(2, 7)):
        lines.append(f"    v{i} = " + r.choice(STEPS).replace("X", names[-1]).replace("Y", r.choice(names)).replace("N", str(n)))
        names.append(f"v{i}")
    call = r.choice(["grad(f)(x[0], w)", "grad(f, argnums=1)(x[0], w)", "vmap(f, in_axes=(0, None))(x, w)", "vmap(grad(f, argnums=1), in_axes=(0, None))(x, w)"])
    inputs = f"x = {dense(r, (3, n, n), 'float64')}\nw = {dense(r, (n, n), 'float64')}"
    source = f"{HELPERS}def f(x, w):\n" + "\n".join(lines) + f"\n    return (np.sin({names[-1]}) * w).sum()\n{inputs}\nresult = {call}"
    answers = []
    for h in (1e-5, 1e-6):
        exec(source, scope := reference(h))
        answers.append(scope["result"])
    if not np.allclose(*answers, rtol=0, atol=1e-7 * np.abs(answers[0]).max()):
        return program(r)
    return Case("from fuselage import grad, vmap" + source, tolerance=1e-5, want=answers[0])


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--count", type=int, default=300)
    args = parser.parse_args()
    check_and_exit({f"gradient-{i}": program(Random(f"{args.seed} {i}")) for i in range(args.count)}, args)


if __name__ == "__main__":
    main()
