/** What a worker does. Wasm objects stay here, and the engine knows them by number. */
import { transfer } from "comlink";
import initCore, * as core from "../wasm/core.js";
import initFormats, * as formats from "../wasm/formats.js";
import { Crew, help } from "./crew.js";
import type { ModuleName } from "./host.js";
import type { Bytes } from "./json.js";
import { becomePainter, paint } from "./painter.js";

type Held = core.Dataset | core.Job | core.Rerun;
const held = new Map<number, Held>();
const crews = new Map<number, Crew>();
let lastId = 0;

function hold(object: Held): number {
  held.set(++lastId, object);
  return lastId;
}

function get<Kind extends Held>(id: number): Kind {
  const object = held.get(id);
  if (!object) throw new Error("This table or run has been closed.");
  return object as Kind;
}

const dataset = get<core.Dataset>;
const job = get<core.Job>;

/** Hands bytes over instead of copying them. */
function moved(bytes: Uint8Array): Bytes {
  return transfer(bytes as Bytes, [bytes.buffer as ArrayBuffer]);
}

export const calls = {
  async load(name: ModuleName, module: WebAssembly.Module): Promise<void> {
    await (name === "core" ? initCore : initFormats)({ module_or_path: module });
  },
  release(id: number): void {
    crews.get(id)?.close();
    crews.delete(id);
    held.get(id)?.free();
    held.delete(id);
  },
  /** Bytes of wasm memory, which never shrinks, and the objects that are held. */
  async usage(): Promise<{ bytes: number; objects: number }> {
    return { bytes: (await initCore({ module_or_path: "" })).memory.buffer.byteLength, objects: held.size };
  },

  readFile(bytes: Bytes, name: string, options: string) {
    const plain = formats.readFile(bytes, name, options);
    return transfer(plain, [plain.csv.buffer]);
  },
  workbook: (csv: Bytes): Bytes => moved(formats.workbook(csv)),

  checkFileSize: core.checkFileSize,
  checkModel: core.checkModel,
  open: (csv: Bytes, source: string, choices: string): number => hold(new core.Dataset(csv, source, choices)),
  choose: (id: number, choices: string): void => dataset(id).choose(choices),
  preview: (id: number): core.Preview => dataset(id).preview(),
  rows: (id: number, rows: number[]): [number, string[]][] => rows.map((row) => dataset(id).row(row)),
  find: (id: number, text: string, most: number): number[] => [...dataset(id).find(text, most)],
  prepare: (id: number, spec: string, budget: number): boolean => dataset(id).prepare(spec, budget),
  scene: (id: number, spec: string): Bytes => moved(dataset(id).scene(spec)),
  start: (id: number, spec: string, watched: boolean): number => hold(dataset(id).start(spec, watched)),
  apply: (id: number, model: string): number => hold(dataset(id).apply(model)),

  help,
  helpersWanted: (id: number, workers: number | undefined, cores: number): number =>
    job(id).helpersWanted(workers, cores),
  hire: (id: number, ports: MessagePort[]): void => void crews.set(id, new Crew(job(id), ports)),

  async advance(id: number, until: number, budget: number) {
    const deadline = performance.now() + budget;
    const left = (): number => deadline - performance.now();
    let progress = job(id).advance(until, budget);
    for (const crew = crews.get(id); crew && job(id).isWaiting() && left() > 0;) {
      const waited = await crew.wait(left());
      job(id).waited(waited);
      const next = job(id).advance(until, left());
      progress = { ...next, frames: [...progress.frames, ...next.frames] };
    }
    return transfer(
      progress,
      progress.frames.map((frame) => frame.snapshot.buffer),
    );
  },
  snapshot: (id: number): Bytes => moved(job(id).snapshot()),
  spec: (id: number): core.Spec => job(id).spec(),
  changeFitness: (id: number, fitness: string): void => job(id).changeFitness(fitness),
  regroup: (id: number, spec: string): void => job(id).regroup(spec),
  rename: (id: number, names: string[]): void => job(id).rename(names),
  report: (id: number, inFull: boolean, read: number): string => job(id).report(inFull, read),
  model: (id: number): string => job(id).model(),
  export: (id: number, typed: boolean): Bytes => moved(job(id).export(typed)),
  rowsOf: (id: number, units: number[]): Uint32Array => job(id).rowsOf(Uint32Array.from(units)),
  unitsOf: (id: number, rows: number[]): (number | null)[] => rows.map((row) => job(id).unitOf(row) ?? null),
  svg: (id: number, figure: string, look: string): string => job(id).svg(figure, look),

  becomePainter,
  paint,

  rerunDdr(tables: [name: string, id: number][]): number {
    const sets = new core.Sets();
    for (const [name, id] of tables) sets.add(name, dataset(id));
    return hold(core.Rerun.ddr(sets));
  },
  rerunNeat: (id: number): number => hold(core.Rerun.neat(dataset(id))),
  advanceRerun: (id: number, budget: number): number | core.Findings => get<core.Rerun>(id).advance(budget),
};

export type Calls = typeof calls;
