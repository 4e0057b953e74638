"""Times models in `terrace-run -O3` and in JAX's CPU back end, and checks that they agree.

Usage: models.py TERRACE_RUN FOLDER
"""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax, nn

ROUNDS = 3


def mlp(x: Array, first: Array, bias: Array, second: Array, last: Array) -> Array:
    return nn.log_softmax(nn.relu(nn.relu(x @ first + bias) @ second) @ last)


def transformer_block(x: Array, qkv: Array, out: Array, up: Array, down: Array) -> Array:
    batch, length, width = x.shape
    heads = (nn.standardize(x) @ qkv).reshape(batch, length, -1, 3 * 64).transpose(0, 2, 1, 3)
    q, k, v = jnp.split(heads, 3, axis=-1)
    scores = jnp.where(jnp.tri(length, dtype=bool), q @ k.swapaxes(2, 3) / 8, -1e9)
    x += (nn.softmax(scores) @ v).transpose(0, 2, 1, 3).reshape(batch, length, width) @ out
    return x + nn.gelu(nn.standardize(x) @ up) @ down


def convolutional_net(x: Array, first: Array, second: Array, third: Array, last: Array) -> Array:
    for kernel in (first, second, third):
        x = nn.relu(lax.conv_general_dilated(x, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC")))
        x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
    return nn.log_softmax(x.mean((1, 2)) @ last)


MODELS: dict[Callable[..., Array], list[tuple[int, ...]]] = {
    mlp: [(512, 1024), (1024, 2048), (2048,), (2048, 1024), (1024, 100)],
    transformer_block: [(4, 256, 512), (512, 1536), (512, 512), (512, 2048), (2048, 512)],
    convolutional_net: [(32, 64, 64, 3), (3, 3, 3, 32), (3, 3, 32, 64), (3, 3, 64, 128), (128, 10)],
}


def time_jax(function: Callable[..., Array], arguments: list[Array]) -> list[float]:
    """The milliseconds to compile and to run, measured as `--benchmark` does. Tracing is not counted."""
    jax.clear_caches()
    lowered = jax.jit(function).lower(*arguments)
    start = time.perf_counter()
    compiled = lowered.compile()
    compiling = time.perf_counter() - start
    compiled(*arguments).block_until_ready()
    times: list[float] = []
    while len(times) < 5 or sum(times) < 1:
        start = time.perf_counter()
        compiled(*arguments).block_until_ready()
        times.append(time.perf_counter() - start)
    return [1e3 * compiling, 1e3 * statistics.median(times)]


def time_terrace(command: list[str]) -> list[float]:
    report = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [float(number) for number in re.findall(r"^(?:compile|run): (\S+) ms", report, re.MULTILINE)]


def main(runner: str, folder: str) -> None:
    jax.config.update("jax_platforms", "cpu")
    random = np.random.default_rng(0)
    print(f"| Model | Run | JAX {jax.__version__} | Times faster | Compile | JAX | Times faster |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for function, shapes in MODELS.items():
        arguments = [jnp.asarray(random.normal(0, 0.05, shape), jnp.float32) for shape in shapes]
        Path(folder, "model.mlir").write_text(jax.jit(function).lower(*arguments).as_text())
        command = [runner, f"{folder}/model.mlir", "-O3", "--benchmark", f"--output={folder}/result.npy"]
        for number, argument in enumerate(arguments):
            np.save(f"{folder}/{number}.npy", argument)
            command.append(f"--input={folder}/{number}.npy")
        own, peer = np.min([[time_terrace(command), time_jax(function, arguments)] for _ in range(ROUNDS)], axis=0)
        np.testing.assert_allclose(np.load(f"{folder}/result.npy"), function(*arguments), rtol=1e-3, atol=1e-3)
        cells = [f"{own[job]:.1f} ms | {peer[job]:.1f} ms | {peer[job] / own[job]:.2f}" for job in (1, 0)]
        print(f"| {function.__name__.replace('_', ' ')} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
