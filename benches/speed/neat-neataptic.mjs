// NEAT-CLU in neataptic, with the network and fitness of Hexloom's `paper` mode at K = 3.
// Usage: node neat-neataptic.mjs FOLDER_WITH_NODE_MODULES JOB.json

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [folder, jobFile] = process.argv.slice(2);
const { Neat, Network, methods } = createRequire(join(folder, "package.json"))("neataptic");
const { rows, population, generations, seeds, weights } = JSON.parse(readFileSync(jobFile, "utf8"));

const columns = rows[0].length;
// The rows are z-scored, so their mean is 0.
const totalScatter = rows.flat().reduce((sum, value) => sum + value * value, 0);
const sums = new Float64Array(3 * columns);

function judge(network) {
  const sizes = [0, 0, 0];
  sums.fill(0);
  for (const row of rows) {
    const bits = network.noTraceActivate(row);
    const cluster = (bits[0] > 0) + (bits[1] > 0);
    sizes[cluster]++;
    for (let column = 0; column < columns; column++) sums[cluster * columns + column] += row[column];
  }
  const between = sums.reduce(
    (sum, value, at) => sum + (value * value) / (sizes[Math.floor(at / columns)] || 1),
    0,
  );
  const k = sizes.filter(Boolean).length;
  const ch = k > 1 ? ((between / (totalScatter - between)) * (rows.length - k)) / (k - 1) : 0;
  return {
    ch,
    fitness: weights.ch * ch - weights.k * (3 - k) - weights.n * (k - rows.length / Math.max(...sizes)),
  };
}

async function evolve() {
  const started = performance.now();
  const { ADD_NODE, ADD_CONN, MOD_WEIGHT, MOD_BIAS } = methods.mutation;
  const scoreAll = (networks) => {
    for (const network of networks) network.score = judge(network).fitness;
  };
  const neat = new Neat(columns, 2, scoreAll, {
    popsize: population,
    fitnessPopulation: true,
    elitism: 5,
    mutationRate: 0.8,
    // About Hexloom's rates of growth. Its default list grows far faster, and so runs slower.
    mutation: [ADD_NODE, ADD_CONN, ...Array(20).fill(MOD_WEIGHT), ...Array(5).fill(MOD_BIAS)],
  });
  neat.population = Array.from({ length: population }, () => {
    const network = new Network(columns, 2);
    // Its own starting weights are all positive.
    for (const link of network.connections) link.weight = 2 * Math.random() - 1;
    for (const node of network.nodes) node.squash = methods.activation.IDENTITY;
    return network;
  });
  for (let generation = 0; generation < generations; generation++) await neat.evolve();
  await neat.evaluate();
  neat.sort();
  const seconds = (performance.now() - started) / 1000;
  return { seconds, megabytes: process.resourceUsage().maxRSS / 1024, ch: judge(neat.population[0]).ch };
}

// It takes no seed, so the seeds only count the runs.
const runs = [];
for (const _ of seeds) runs.push(await evolve());
console.log(JSON.stringify(runs));
