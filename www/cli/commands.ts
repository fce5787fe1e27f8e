/** `hexloom run` and `hexloom apply`. */
import { basename } from "node:path";
import {
  createEngine,
  type Engine,
  type Figure,
  type Kind,
  type OpenOptions,
  type Report,
  type Result,
  type Run,
  type Spec,
  type StartOptions,
  type Table,
} from "../engine/node.js";
import { checkOutputs, readInput, writeOutputs } from "./files.js";
import { type ReadingFlags, type RunFlags, splitReading, type WritingFlags } from "./options.js";
import { progressBar } from "./progress.js";
import { summary } from "./summary.js";

type Output = [path: string, content: Uint8Array | string];

async function open(engine: Engine, path: string, reading: OpenOptions): Promise<Table> {
  return engine.open(await readInput(path), { ...reading, name: basename(path) });
}

async function train(table: Table, spec: Spec, options: StartOptions): Promise<Run> {
  using bar = progressBar();
  return await table.train(spec, { ...options, onProgress: bar.show });
}

/** `plane:Income`, `kernel:17`, `links:3,40` and `response:5` name their subject after a colon. */
function figureOf(name: string, report: Report): Figure {
  const [kind, subject] = name.split(/:(.*)/s) as [Kind, string?];
  if (kind === "plane") {
    const column = report.map?.features.indexOf(subject ?? "") ?? 0;
    if (column < 0)
      throw new Error(`A plane needs the name of a feature, as in plane:${report.map?.features[0]}.`);
    return { kind, column };
  }
  const numbers = subject?.split(",").map(Number) ?? [];
  return kind === "response" ? { kind, node: numbers[0] } : { kind, units: numbers };
}

async function rowsOf(result: Result, path: string | undefined): Promise<Output[]> {
  return path ? [[path, await result.export(/\.xlsx$/i.test(path) ? "xlsx" : "csv")]] : [];
}

function print({ name }: Table, report: Report, json: boolean | undefined): void {
  console.log(json ? JSON.stringify(report) : summary(name, report));
}

export async function run(file: string, flags: RunFlags): Promise<void> {
  const [reading, { json, out, save, figure = [], name, workers, switch: fitnessChanges, ...settings }] =
    splitReading(flags);
  await checkOutputs([out, save, ...figure.map(([, path]) => path)], [file]);
  using engine = createEngine();
  const table = await open(engine, file, reading);
  const trained = await train(table, { ...settings, fitnessChanges }, { watch: figure.length > 0, workers });
  if (name) await trained.rename(name);
  const report = await trained.report({ brief: !json });
  // Rows and model come first, so that a figure that is refused does not cost the training.
  await writeOutputs([
    ...(await rowsOf(trained, out)),
    ...(save ? [[save, await trained.model()] as Output] : []),
  ]);
  for (const [what, path] of figure) {
    await writeOutputs([[path, await trained[/\.png$/i.test(path) ? "png" : "svg"](figureOf(what, report))]]);
  }
  print(table, report, json);
}

export async function apply(
  modelPath: string,
  file: string,
  flags: ReadingFlags & WritingFlags,
): Promise<void> {
  const [reading, writing] = splitReading(flags);
  await checkOutputs([writing.out], [modelPath, file]);
  using engine = createEngine();
  const model = await engine.openModel(await readInput(modelPath));
  const result = await (await open(engine, file, reading)).apply(model.text);
  await writeOutputs(await rowsOf(result, writing.out));
  print(result.table, await result.report({ brief: !writing.json }), writing.json);
}
