"""The loops of CompiledLoops.java, as JAX's `lax.fori_loop` under `jit`."""

import statistics
import timeit
from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

STEPS = 1000


def logistic(start: Array) -> Array:
    return lax.fori_loop(0, STEPS, lambda _, x: x * 3.7 * (1 - x), start)


def lorenz(start: Array) -> Array:
    def step(_: Array, state: Array) -> Array:
        x, y, z = state
        return state + jnp.stack([(y - x) * 10, x * (28 - z) - y, x * y - z * (8 / 3)]) * 1e-3

    return lax.fori_loop(0, 1_000_000, step, start)


def heat(start: Array) -> Array:
    def step(_: Array, u: Array) -> Array:
        return u.at[1:-1, 1:-1].set((u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]) * 0.25)

    return lax.fori_loop(0, STEPS, step, start)


def damping(start: Array, rate: float) -> Array:
    return jnp.square(lax.fori_loop(0, STEPS, lambda _, x: x - jnp.sin(x) * rate, start)).sum()


def report(name: str, function: Callable[..., Array], *arguments: Array | float) -> None:
    compiled = jax.jit(function).lower(*arguments).compile()
    seconds = timeit.repeat(lambda: compiled(*arguments).block_until_ready(), number=1, repeat=7)
    megabytes = compiled.memory_analysis().temp_size_in_bytes / 1e6
    print(f"{name} in JAX: {statistics.median(seconds) * 1e3:.1f} ms, with {megabytes:.1f} MB of temporaries")


def uniform(*shape: int) -> Array:
    return jnp.asarray(0.1 + np.random.default_rng(1).random(shape))


if __name__ == "__main__":
    jax.config.update("jax_enable_x64", True)
    report("logistic", logistic, uniform(100_000) / 2)
    report("lorenz", lorenz, jnp.ones(3))
    report("heat", heat, uniform(256, 256))
    report("damping", damping, uniform(10_000), 0.01)
    report("dampingGradient", jax.grad(damping, argnums=1), uniform(10_000), 0.01)
