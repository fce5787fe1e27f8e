// NEAT-CLU in `paper` mode against neataptic and neat-python, with the same table, fitness and sizes.

import { readFileSync, writeFileSync } from "node:fs";
import { cached, python, run } from "../../scripts/tools.mjs";
import { ask, here, hexloom, writeTable } from "./contenders.mjs";
import { printTable } from "./print.mjs";

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const SETTINGS = { population: 100, generations: 100, weights: { ch: 1, k: 1e9, n: 10 } };

const installNeataptic = (folder) =>
  run("npm", [
    "install",
    "--prefix",
    folder,
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "neataptic@1.4.7",
  ]);

/** Each takes the path of a job, and gives one run a seed. */
const PEERS = {
  neataptic: (job) =>
    ask(process.execPath, [here("neat-neataptic.mjs"), cached("neataptic-1.4.7", installNeataptic), job]),
  "neat-python, NumPy": (job) =>
    ask(python("neat-python-2.0.0", ["numpy", "neat-python==2.0.0"]), [here("neat_python.py"), job]),
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function summary(name, runs) {
  const middle = (field) => median(runs.map((run) => run[field]));
  const first = runs[0].firstSeconds ?? runs[0].seconds;
  const megabytes = Math.max(...runs.map((run) => run.megabytes));
  return { name, seconds: middle("seconds"), firstSeconds: first, megabytes, ch: middle("ch") };
}

function ours(host, table) {
  const spec = { method: "neat", mode: "paper", k: 3, scale: "none", ...SETTINGS };
  // Each seed runs twice in a new process, so its time is that of warm code, as the peers' times are.
  const runs = SEEDS.map((seed) => hexloom(host, table, { spec: { ...spec, seed }, seconds: 0 }));
  return summary(`Hexloom, ${host}`, runs);
}

function theirs(table) {
  const lines = readFileSync(`${table.path}.csv`, "utf8").trim().split("\n").slice(1);
  const rows = lines.map((line) => line.split(",").map(Number));
  const job = `${table.path}.json`;
  writeFileSync(job, JSON.stringify({ rows, seeds: SEEDS, ...SETTINGS }));
  return Object.entries(PEERS).map(([name, peer]) => summary(name, peer(job)));
}

/** Prints a table for 150 rows and one for 1,000. The `seed` draws the rows. */
export function benchNeat({ folder, hosts, seed }) {
  for (const rows of [150, 1_000]) {
    const table = writeTable(folder, { rows, columns: 4, kind: "clusters" }, seed);
    const peers = theirs(table);
    const fastest = Math.min(...peers.map((peer) => peer.seconds));
    const title = `neat: ${rows} × 4, K = 3, 100 genomes × 100 generations, medians of ${SEEDS.length} seeds`;
    printTable(title, [...hosts.map((host) => ours(host, table)), ...peers], {
      "": (result) => result.name,
      ms: (result) => (1000 * result.seconds).toFixed(1),
      first: (result) => (1000 * result.firstSeconds).toFixed(1),
      "× faster peer": (result) => (fastest / result.seconds).toFixed(2),
      MB: (result) => result.megabytes.toFixed(0),
      CH: (result) => result.ch.toFixed(1),
    });
  }
}
