// Runs each contender in a process of its own, and sets the peers up on first use.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { cached, python, run } from "../../scripts/tools.mjs";
import { EPOCHS } from "./workloads.mjs";

export const here = (name) => join(import.meta.dirname, name);

// One thread each. OpenBLAS is left to choose its best kernels, whatever the shell has pinned.
const ONE_CORE = {
  ...process.env,
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  OPENBLAS_CORETYPE: undefined,
  OPENBLAS_L2_SIZE: undefined,
};

/** The JSON on a program's last line. Peers print warnings before it. */
export function ask(program, args) {
  const output = execFileSync(program, args.map(String), { env: ONE_CORE, encoding: "utf8", stdio: "pipe" });
  return JSON.parse(output.trim().split("\n").at(-1));
}

const xpysom = () => python("xpysom-1.0.7", ["numpy", "xpysom==1.0.7"]);
// Somoclu's set-up script imports NumPy without declaring it.
const somoclu = () =>
  python(
    "somoclu-1.7.6",
    ["numpy", "setuptools", "wheel", "scikit-learn", "matplotlib"],
    ["--no-build-isolation", "somoclu==1.7.6"],
  );
const rscript = () =>
  join(
    cached("r-kohonen", (folder) =>
      run("micromamba", ["create", "-qyp", folder, "-c", "conda-forge", "r-kohonen"]),
    ),
    "bin/Rscript",
  );

const shape = ({ path, columns, grid }) => [`${path}.f32`, columns, ...grid, EPOCHS];
const inPython = (setUp, peer) => (table, seconds) =>
  ask(setUp(), [here("map_peers.py"), peer, ...shape(table), seconds]);

/** Each takes a table from `writeTable` and the seconds to keep trying for. */
export const XPYSOM = {
  "XPySom, hexagonal": inPython(xpysom, "xpysom-hexagonal"),
  "XPySom, square": inPython(xpysom, "xpysom-square"),
};
export const SLOW_PEERS = {
  "Somoclu, square": inPython(somoclu, "somoclu"),
  "R kohonen, hexagonal": (table) => ask(rscript(), [here("map_peer.R"), ...shape(table)]),
};

/** Hexloom's result for a `job` of `measure.mjs`, in "Node" or "Chromium". */
export function hexloom(host, table, job) {
  return ask(process.execPath, [
    here(`in-${host.toLowerCase()}.mjs`),
    `${table.path}.csv`,
    JSON.stringify(job),
  ]);
}

export function writeTable(folder, workload, seed) {
  const path = join(folder, "workload");
  run(process.execPath, [here("write-table.mjs"), path, JSON.stringify(workload), String(seed)]);
  return { ...workload, path };
}
