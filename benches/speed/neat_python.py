"""NEAT-CLU in neat-python, with the network and fitness of Hexloom's `paper` mode at K = 3.

Each genome runs over all rows at once in NumPy. Usage: python neat_python.py JOB.json
"""

import json
import resource
import sys
import time
from pathlib import Path

import neat
import numpy as np

job = json.loads(Path(sys.argv[1]).read_text())
rows = np.array(job["rows"])
columns = np.ascontiguousarray(rows.T)
weights = job["weights"]
# The rows are z-scored, so their mean is 0.
total_scatter = (rows**2).sum()
clusters = np.arange(3)[:, None]


def judge(genome, config):
    """The genome's CH and fitness."""
    network = neat.nn.FeedForwardNetwork.create(genome, config)
    values = dict(zip(network.input_nodes, columns))
    for node, _, _, bias, _, links in network.node_evals:
        total = bias
        for source, weight in links:
            total = total + weight * values[source]
        values[node] = total if node in network.output_nodes else 0.5 + 0.5 * np.tanh(2.45 * total)
    labels = np.zeros(len(rows), np.int8)
    for node in network.output_nodes:
        labels += values.get(node, 0.0) > 0
    members = labels == clusters
    sizes = np.bincount(labels, minlength=3)
    between = (((members @ rows) ** 2).sum(axis=1) / np.maximum(sizes, 1)).sum()
    k = np.count_nonzero(sizes)
    ch = between / (total_scatter - between) * (len(rows) - k) / (k - 1) if k > 1 else 0.0
    disparity = k - len(rows) / sizes.max()
    return float(ch), float(weights["ch"] * ch - weights["k"] * (3 - k) - weights["n"] * disparity)


def score_all(genomes, config):
    for _, genome in genomes:
        genome.fitness = judge(genome, config)[1]


def evolve(seed):
    parts = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
    config = neat.Config(*parts, str(Path(__file__).with_suffix(".ini")))
    config.pop_size = job["population"]
    started = time.perf_counter()
    best = neat.Population(config, seed=seed).run(score_all, job["generations"] + 1)
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return {"seconds": seconds, "megabytes": peak, "ch": judge(best, config)[0]}


print(json.dumps([evolve(seed) for seed in job["seeds"]]))
