// Writes a workload as CSV for Hexloom, and as raw floats for the peers.
// Usage: node write-table.mjs PATH_WITHOUT_ENDING WORKLOAD_AS_JSON SEED

import { writeFileSync } from "node:fs";
import { generate } from "./workloads.mjs";

const [path, json, seed] = process.argv.slice(2);
const workload = JSON.parse(json);
const { rows, columns } = workload;
const cells = generate(workload, Number(seed));
const text = (cell) => (Number.isNaN(cell) ? "" : cell.toFixed(5));
const line = (_, row) => Array.from(cells.subarray(row * columns, (row + 1) * columns), text).join();
const header = Array.from({ length: columns }, (_, column) => `v${column}`).join();
writeFileSync(`${path}.csv`, `${header}\n${Array.from({ length: rows }, line).join("\n")}\n`);
writeFileSync(`${path}.f32`, cells);
