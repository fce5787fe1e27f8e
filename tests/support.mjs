// For the Node and the browser tests alike.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../scripts/tools.mjs";

export const inProject = (path) => join(root, path);
export const sample = (name) => inProject(`samples/${name}.csv`);

/** Runs the command line. */
export function hexloom(args, options) {
  return spawnSync(process.execPath, [inProject("lib/cli.js"), ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    ...options,
  });
}

export function reportOf(...args) {
  const { status, stdout, stderr } = hexloom([...args, "--json"]);
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** A folder that goes when the test ends. */
export function scratch(context) {
  const folder = mkdtempSync(join(tmpdir(), "hexloom-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A spreadsheet of customers of three kinds, with IDs, dates, text and blanks. */
export function customers(rows) {
  let state = 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const around = (mean, deviation) =>
    mean + deviation * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const kinds = [
    [95_000, 3, 48],
    [32_000, 16, 27],
    [55_000, 7, 71],
  ];
  const lines = Array.from({ length: rows }, (_, row) => {
    const [income, visits, age] = kinds[row % 10 < 5 ? 1 : row % 10 < 8 ? 2 : 0];
    const cells = [around(income, 5000).toFixed(0), around(visits, 1).toFixed(1), around(age, 4).toFixed(1)];
    if (row % 40 === 7) cells[row % 3] = "";
    return [String(row + 1).padStart(6, "0"), `2024-0${1 + (row % 9)}-${10 + (row % 18)}`, ...cells].join(
      ",",
    );
  });
  return `Customer ID,Joined,Income,Web visits,Age\n${lines.join("\n")}\n`;
}
