"""Trains one peer's map, and prints its figures as JSON.

Usage: map_peers.py PEER CELLS.f32 COLUMNS GRID_ROWS GRID_COLS EPOCHS SECONDS
"""

import json
import math
import resource
import sys
import time
from functools import partial

import numpy as np


def xpysom(data, grid, radius, epochs, topology, batch):
    from xpysom import XPySom

    som = XPySom(*grid, data.shape[1], sigma=radius, sigmaN=1, std_coeff=1, decay_function="linear",
                 topology=topology, n_parallel=batch, random_seed=1, xp=np)
    som.random_weights_init(data)
    som.train(data, epochs)
    return som.get_weights(), np.stack(som.get_euclidean_coordinates(), axis=-1)


def somoclu(data, grid, radius, epochs, compact):
    from somoclu import Somoclu

    som = Somoclu(grid[1], grid[0], compactsupport=compact, std_coeff=1)
    som.train(data, epochs=epochs, radius0=radius, radiusN=1)
    return som.codebook, np.stack(np.indices(grid), axis=-1)


# Each peer, with the choices of the settings that bear on its speed.
BATCHES = [{"batch": batch} for batch in (64, 128, 256, 512, 1024, 4096)]
PEERS = {
    "xpysom-hexagonal": (partial(xpysom, topology="hexagonal"), BATCHES),
    "xpysom-square": (partial(xpysom, topology="rectangular"), BATCHES),
    "somoclu": (somoclu, [{"compact": True}, {"compact": False}]),
}


def quality(data, prototypes, places):
    """Qe and Te, as Hexloom defines them. Linked units are less than 1.2 apart."""
    prototypes, places = prototypes.reshape(-1, data.shape[1]).astype(float), places.reshape(-1, 2)
    squares = unlinked = 0
    for rows in np.array_split(data, math.ceil(len(data) / 100)):
        distances = (prototypes**2).sum(axis=1) - 2 * rows @ prototypes.T
        best, second = np.argpartition(distances, 1, axis=1)[:, :2].T
        squares += ((rows - prototypes[best]) ** 2).sum()
        unlinked += (np.linalg.norm(places[best] - places[second], axis=1) > 1.2).sum()
    return {"qe": squares / len(data), "te": unlinked / len(data)}


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def main(peer, path, *numbers):
    columns, *grid, epochs, seconds = map(int, numbers)
    data = np.fromfile(path, dtype=np.float32).reshape(-1, columns)
    train, choices = PEERS[peer]

    def quickest(epochs, settings, seconds):
        """The quickest of as many runs as fit the seconds, and the last map."""
        times = []
        while len(times) < 2 or sum(times) < seconds:
            start = time.perf_counter()
            trained = train(data, grid, math.ceil(max(grid) / 8), epochs, **settings)
            times.append(time.perf_counter() - start)
        return min(times), trained

    # The process's peak never falls, so the choices come in order of the memory that they need.
    trials = [(quickest(2, settings, seconds / 10)[0], peak_megabytes(), settings) for settings in choices]
    _, megabytes, settings = min(trials, key=lambda trial: trial[0])
    best, trained = quickest(epochs, settings, seconds)
    print(json.dumps({"seconds": best, "megabytes": megabytes, "settings": settings, **quality(data, *trained)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
