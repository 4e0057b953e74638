"""Exports a small transformer from JAX, runs it with Terrace, and compares the results.

Usage: python3 examples/jax/transformer.py [path of terrace-run]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np

VOCABULARY, LENGTH, WIDTH, HEADS, LAYERS = 100, 24, 64, 4, 2
SHAPES = {
    "embedding": (VOCABULARY, WIDTH),
    "positions": (LENGTH, WIDTH),
    "qkv": (LAYERS, WIDTH, 3 * WIDTH),
    "out": (LAYERS, WIDTH, WIDTH),
    "up": (LAYERS, WIDTH, 4 * WIDTH),
    "down": (LAYERS, 4 * WIDTH, WIDTH),
}


def transformer(weights: dict[str, jax.Array], tokens: jax.Array) -> jax.Array:
    """The logarithm of each token's chance to come next, after each prefix."""
    x = weights["embedding"][tokens] + weights["positions"]
    for layer in range(LAYERS):
        q, k, v = jnp.split((jax.nn.standardize(x) @ weights["qkv"][layer]).reshape(LENGTH, HEADS, -1), 3, axis=-1)
        x += jax.nn.dot_product_attention(q, k, v, is_causal=True).reshape(x.shape) @ weights["out"][layer]
        x += jax.nn.gelu(jax.nn.standardize(x) @ weights["up"][layer]) @ weights["down"][layer]
    return jax.nn.log_softmax(jax.nn.standardize(x) @ weights["embedding"].T)


def main(runner: str = "target/release/terrace-run") -> None:
    random = np.random.default_rng(0)
    weights = {name: jnp.asarray(random.normal(0, 0.1, shape), jnp.float32) for name, shape in SHAPES.items()}
    tokens = jnp.asarray(random.integers(VOCABULARY, size=LENGTH), jnp.int32)
    model = jax.jit(transformer, keep_unused=True)

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.mlir").write_text(model.lower(weights, tokens).as_text())
        command = [runner, f"{folder}/model.mlir", "-O3", f"--output={folder}/result.npy"]
        # The exported function takes the leaves of the arguments, in order.
        for number, array in enumerate(jax.tree.leaves((weights, tokens))):
            np.save(f"{folder}/{number}.npy", array)
            command.append(f"--input={folder}/{number}.npy")
        subprocess.run(command, check=True)
        actual = np.load(f"{folder}/result.npy")

    expected = np.asarray(model(weights, tokens))
    np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-4)
    print(f"{actual.size} results differ from JAX's by at most {np.abs(actual - expected).max():.1e}")


if __name__ == "__main__":
    main(*sys.argv[1:])
