// Every other feature through the API and the command line, at its usual size and at ten times that.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../lib/engine/node.js";
import { root } from "../../scripts/tools.mjs";
import { writeTable } from "./contenders.mjs";
import { printTable } from "./print.mjs";

export const SIZES = [5_000, 50_000];
export const shapeOf = (rows) => ({ rows, columns: 20, grid: [24, 16], kind: "clusters" });

/** Each training's spec, and the same as options. */
const MAP = [{ grid: [24, 16] }, "--grid 24x16"];
const withMap = (spec, options) => [{ ...MAP[0], ...spec }, `${MAP[1]} ${options}`];
const TRAININGS = {
  "DDR-SOM, with segments and scores": MAP,
  Torus: withMap({ torus: true }, "--torus"),
  Online: withMap({ update: "online" }, "--update online"),
  "Polish, with its held-out run": withMap({ polish: true }, "--polish"),
  "k-means, K = 5": [{ method: "kmeans", k: 5 }, "--method kmeans --k 5"],
  "`standard` evolution": [{ method: "neat" }, "--method neat"],
  "`shapes` evolution": [{ method: "neat", mode: "shapes" }, "--method neat --mode shapes"],
};

async function quickest(job) {
  let least = Number.POSITIVE_INFINITY;
  for (let turn = 0; turn < 2; turn++) {
    const started = performance.now();
    const made = await job();
    least = Math.min(least, performance.now() - started);
    made?.close?.();
  }
  return least;
}

/** The same table in each format that Hexloom reads. */
async function formats(engine, path) {
  const csv = readFileSync(path, "utf8");
  const [header, ...lines] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const run = await (await engine.open(csv)).train({ method: "kmeans" });
  const keyed = lines.map((line, row) => [row + 1, ...line].join("\t"));
  return {
    "table.csv": csv,
    "semicolons.csv": csv.replaceAll(",", ";").replaceAll(".", ","),
    "table.xlsx": await run.export("xlsx"),
    "table.lrn": [
      `% ${lines.length}`,
      `% ${header.length + 1}`,
      `% 9${"\t1".repeat(header.length)}`,
      `% Key\t${header.join("\t")}`,
      ...keyed,
    ].join("\n"),
    "table.data": [header.length, `#n ${header.join(" ")}`, ...lines.map((line) => line.join(" "))].join(
      "\n",
    ),
  };
}

async function timings(folder, seed, rows) {
  const engine = createEngine();
  const csv = `${writeTable(folder, shapeOf(rows), seed).path}.csv`;
  const command = (words) =>
    execFileSync(process.execPath, [join(root, "lib/cli.js"), ...words.split(" ")], { cwd: folder });
  writeFileSync(join(folder, "table.csv"), readFileSync(csv));
  const times = {};
  const time = async (name, job, words) => {
    times[name] = [await quickest(job), await quickest(() => command(words))];
  };
  const table = await engine.open(readFileSync(csv));
  for (const [name, [spec, options]] of Object.entries(TRAININGS)) {
    const train = async () => {
      const run = await table.train(spec);
      await run.report({ brief: true });
      return run;
    };
    await time(name, train, `run table.csv ${options}`);
  }
  const run = await table.train(MAP[0]);
  const model = await run.model();
  writeFileSync(join(folder, "model.json"), model);
  await time("Apply", () => table.apply(model), "apply model.json table.csv");
  for (const [name, content] of Object.entries(await formats(engine, csv))) {
    writeFileSync(join(folder, name), content);
    await time(`Read ${name}`, () => engine.open(content, { name }), `apply model.json ${name}`);
  }
  for (const format of ["csv", "xlsx"]) {
    await time(
      `Export ${format}`,
      () => run.export(format),
      `apply model.json table.csv --out out.${format}`,
    );
  }
  for (const format of ["svg", "png"]) {
    await time(
      `Net as ${format}`,
      () => run[format]({ kind: "net" }),
      `run table.csv ${MAP[1]} --figure net=net.${format}`,
    );
  }
  engine.close();
  return times;
}

export async function benchFeatures({ folder, seed }) {
  const bySize = [];
  for (const rows of SIZES) bySize.push(await timings(folder, seed, rows));
  const columns = { ms: (name) => name };
  ["API", "command"].forEach((face, index) => {
    SIZES.forEach((rows, size) => {
      columns[`${face}, ${rows} rows`] = (name) => bySize[size][name][index].toFixed(0);
    });
  });
  printTable(
    "features: 20 columns; a command also starts Node, reads the file, and scores",
    Object.keys(bySize[0]),
    columns,
  );
}
