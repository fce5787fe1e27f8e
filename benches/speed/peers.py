"""Trains one peer's map on one core, and prints its figures as JSON.

Usage: peers.py xpysom|somoclu CELLS.f32 COLUMNS GRID_ROWS GRID_COLS EPOCHS
"""

import json
import math
import resource
import sys
import time

import numpy as np


def first_radius(grid):
    return max(1, math.ceil(max(grid) / 8))


def xpysom(data, grid, epochs, batch, topology):
    from xpysom import XPySom

    som = XPySom(*grid, data.shape[1], sigma=first_radius(grid), sigmaN=1, std_coeff=1,
                 decay_function="linear", topology=topology, n_parallel=batch, random_seed=1, xp=np)
    som.random_weights_init(data)
    som.train(data, epochs)
    return som.get_weights()


def somoclu(data, grid, epochs, compact):
    from somoclu import Somoclu

    som = Somoclu(grid[1], grid[0], compactsupport=compact, std_coeff=1)
    som.train(data, epochs=epochs, radius0=first_radius(grid), radiusN=1)
    return som.codebook


# The settings that bear on speed. XPySom's hexagonal kernel is several times slower than its
# square one, so each peer trains a square map.
PEERS = {
    "xpysom": (xpysom, [{"batch": batch, "topology": "rectangular"} for batch in (128, 256, 512, 1024, 2048, 4096)]),
    "somoclu": (somoclu, [{"compact": True}, {"compact": False}]),
}


def quality(data, prototypes):
    """Qe, and Te with the diagonal neighbours counted as linked."""
    cols = prototypes.shape[1]
    flat = prototypes.reshape(-1, data.shape[1]).astype(float)
    squares = unlinked = 0
    for rows in np.array_split(data, max(1, len(data) // 1000)):
        distances = (flat**2).sum(axis=1) - 2 * rows @ flat.T
        best, second = np.argpartition(distances, 1, axis=1)[:, :2].T
        squares += ((rows - flat[best]) ** 2).sum()
        unlinked += (np.maximum(abs(best // cols - second // cols), abs(best % cols - second % cols)) > 1).sum()
    return {"qe": squares / len(data), "te": unlinked / len(data)}


def main(peer, path, *numbers):
    columns, *grid, epochs = map(int, numbers)
    data = np.fromfile(path, dtype=np.float32).reshape(-1, columns)
    train, choices = PEERS[peer]

    def timed(epochs, settings, budget):
        """The quickest of as many runs as fit the budget in seconds, and the last map."""
        times = []
        while sum(times) < budget:
            start = time.perf_counter()
            prototypes = train(data, grid, epochs, **settings)
            times.append(time.perf_counter() - start)
        return min(times), prototypes

    settings = min(choices, key=lambda settings: timed(2, settings, 0.3)[0])
    seconds, prototypes = timed(epochs, settings, 3)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps({"seconds": seconds, "megabytes": megabytes, "settings": settings, **quality(data, prototypes)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
