// The speed benchmark: the shipped wasm against its peers, on the same tables.

import { mkdtempDisposableSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, InvalidArgumentError, program } from "commander";
import { setUpBrowsers } from "../../scripts/tools.mjs";
import { hexloom, SLOW_PEERS, writeTable, XPYSOM } from "./contenders.mjs";
import { benchFeatures } from "./features.mjs";
import { benchNeat } from "./neat.mjs";
import { benchPage } from "./page.mjs";
import { printTable } from "./print.mjs";
import { EPOCHS, WORKLOADS } from "./workloads.mjs";

const NOTES = `Times are the quickest of repeated trainings of ${EPOCHS} epochs; "first" is Hexloom's first in a new process.
MB is Hexloom's wasm memory with its table, a Python peer's process, or R's heap.`;

/** Prints results as a Markdown table. Each of `ratios` is a heading and a function of a result. */
function print(title, table, results, ratios = {}) {
  const milliseconds = (seconds) =>
    seconds === undefined ? "" : (1000 * seconds).toFixed(seconds < 0.1 ? 1 : 0);
  const columns = {
    "": (result) => result.name,
    ms: (result) => milliseconds(result.seconds),
    first: (result) => milliseconds(result.firstSeconds),
    ...Object.fromEntries(
      Object.entries(ratios).map(([name, ratio]) => [name, (result) => ratio(result).toFixed(2)]),
    ),
    MB: (result) => result.megabytes.toFixed(0),
    Qe: (result) => result.qe.toPrecision(4),
    Te: (result) => result.te.toFixed(3),
  };
  printTable(`${title}: ${table.rows} × ${table.columns}, ${table.grid.join("×")} units`, results, columns);
}

/** Hexloom's results for named `jobs`, in each host. A job's `spec` adds to the workload's own. */
function ours(table, jobs, inHosts = hosts) {
  const full = (job) => ({
    seconds,
    ...job,
    spec: { scale: "none", grid: table.grid, epochs: EPOCHS, ...job.spec },
  });
  return inHosts.flatMap((host) =>
    Object.entries(jobs).map(([name, job]) => ({
      ...hexloom(host, table, full(job)),
      host,
      name: `${name}, ${host}`,
    })),
  );
}

/** Runs a `race` once a round, and keeps each contender's quickest result. Taking turns is fair on a machine whose speed drifts. */
function inRounds(race) {
  const quicker = (best, next) =>
    best.map((result, at) => (next[at].seconds < result.seconds ? next[at] : result));
  return Array.from({ length: rounds }, race).reduce(quicker);
}

const METHODS = { SOM: { spec: { method: "som" } }, "DDR-SOM": {} };
const tableOf = (workload) => writeTable(folder, workload, seed);
const firstOfHost = (results, { host }) => results.find((result) => result.host === host);

function againstPeers(title, workload) {
  const table = tableOf(workload);
  const peers = Object.entries({ ...XPYSOM, ...(allPeers && SLOW_PEERS) });
  const results = inRounds(() => [
    ...ours(table, METHODS),
    ...peers.map(([name, peer]) => ({ ...peer(table, seconds), name })),
  ]);
  const ratios = results
    .filter(({ name }) => name in XPYSOM)
    .map((peer) => [`× ${peer.name}`, (result) => peer.seconds / result.seconds]);
  print(title, table, results, Object.fromEntries(ratios));
}

function againstOneWorker(title, workload) {
  const table = tableOf(workload);
  const results = inRounds(() => ours(table, { "1 worker": {}, "2 workers": { workers: 2 } }));
  print(title, table, results, {
    "× 1 worker": (result) => firstOfHost(results, result).seconds / result.seconds,
  });
}

const PEER_WORKLOADS = ["classroom", "sensors", "customers", "images", "spectrum", "noise"];

const SECTIONS = {
  ...Object.fromEntries(PEER_WORKLOADS.map((name) => [name, () => againstPeers(name, WORKLOADS[name])])),
  workers: () => againstOneWorker("workers", WORKLOADS.crowd),
  million: () => againstOneWorker("million", WORKLOADS.million),
  atlas() {
    const table = tableOf(WORKLOADS.atlas);
    print("atlas", table, ours(table, METHODS));
  },
  missing() {
    for (const name of ["sensors", "customers", "images"]) {
      const results = inRounds(() => [
        ...ours(tableOf(WORKLOADS[name]), { Whole: {} }),
        ...ours(tableOf({ ...WORKLOADS[name], missing: 0.05 }), { "5% missing": {} }),
      ]);
      const slowdown = (result) => result.seconds / firstOfHost(results, result).seconds;
      print(`missing, ${name}`, WORKLOADS[name], results, { "times as long": slowdown });
    }
  },
  variants() {
    const table = tableOf({ ...WORKLOADS.sensors, grid: [24, 16] });
    const specs = {
      Batch: {},
      Torus: { torus: true },
      Square: { lattice: "square" },
      Online: { update: "online" },
    };
    print(
      "variants",
      table,
      ours(table, Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, { spec }]))),
    );
  },
  scoring() {
    const table = tableOf(WORKLOADS.customers);
    const results = ours(table, { Training: {}, "Applying the model (added MB)": { scores: true } }, [
      "Node",
    ]);
    print("scoring", table, results, { epochs: (result) => (EPOCHS * result.seconds) / results[0].seconds });
  },
  neat: () => benchNeat({ folder, hosts, seed }),
  features: () => benchFeatures({ folder, seed }),
  page: () => benchPage({ folder, seed }),
};

function count(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

function customWorkload(text) {
  const [, rows, columns, down, across, kind = "clusters"] =
    text.match(/^(\d+)x(\d+),(\d+)x(\d+)(?:,(clusters|spectrum|noise))?$/) ?? [];
  if (!rows) throw new InvalidArgumentError("It must look like 20000x30,25x20 or 20000x30,25x20,noise.");
  return { rows: count(rows), columns: count(columns), grid: [count(down), count(across)], kind };
}

program
  .name("npm run bench --")
  .addArgument(new Argument("[sections...]", "what to measure (default: all)").choices(Object.keys(SECTIONS)))
  .option("--shape <table,grid[,kind]>", "also race the peers on a shape of your own", customWorkload)
  .option("--all-peers", "add Somoclu and R's kohonen, which need a C++ compiler and micromamba")
  .option("--no-chromium", "measure in Node only")
  .option("--seed <number>", "of the tables", count, 1)
  .option("--seconds <number>", "how long each measurement is repeated", count, 3)
  .option("--rounds <number>", "how often the contenders in a race of maps take turns", count, 1)
  .parse();

const { shape, allPeers, chromium, seed, seconds, rounds } = program.opts();
const hosts = chromium ? ["Node", "Chromium"] : ["Node"];
if (chromium) setUpBrowsers();
using scratch = mkdtempDisposableSync(join(tmpdir(), "hexloom-bench-"));
const folder = scratch.path;
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}\n${NOTES}`);
for (const name of program.args.length || shape ? program.args : Object.keys(SECTIONS))
  await SECTIONS[name]();
if (shape) againstPeers(shape.kind, shape);
