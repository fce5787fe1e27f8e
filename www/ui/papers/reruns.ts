/** The two experiments. Their results stay while the user looks at other tabs. */
import { effect, signal } from "@preact/signals";
import type { Findings, Pacing, Table } from "../../engine/index.js";
import { paperSets } from "../../wasm/core.js";
import { type Opened, opened } from "../state/change.js";
import { complain, engine, openSample } from "../state/session.js";

type Job = (open: (sample: string) => Promise<Table>, pacing: Pacing) => Promise<Findings>;

export class Rerun {
  /** The share that is done, while it runs. */
  readonly progress = signal<number | null>(null);
  readonly findings = signal<Findings | null>(null);
  readonly #job: Job;
  #controller?: AbortController;

  constructor(job: Job) {
    this.#job = job;
  }

  async start(): Promise<void> {
    const controller = new AbortController();
    const tables: Table[] = [];
    const open = async (sample: string): Promise<Table> => {
      const table = await openSample(sample);
      tables.push(table);
      return table;
    };
    const onProgress = (share: number): void => {
      if (!controller.signal.aborted) this.progress.value = share;
    };
    this.#controller = controller;
    onProgress(0);
    try {
      const findings = await this.#job(open, { signal: controller.signal, onProgress });
      if (!controller.signal.aborted) this.findings.value = findings;
    } catch (error) {
      complain(error);
    }
    for (const table of tables) table.close();
    if (this.#controller === controller) this.cancel();
  }

  cancel(): void {
    this.#controller?.abort();
    this.progress.value = null;
  }
}

export const withOwnData = signal(false);

/** The user's data in the latest rerun. Its row must not pass for that of other data. */
let included: Opened | null = null;

export const ddrRerun = new Rerun(async (open, pacing) => {
  const tables: Record<string, Table> = {};
  for (const name of paperSets()) tables[name] = await open(name);
  const own = opened.peek();
  included = withOwnData.peek() && own?.source.kind !== "sample" ? own : null;
  if (included) tables.own = included.table;
  return engine().rerunDdr(tables, pacing);
});

effect(() => {
  if (opened.value === included || !included) return;
  included = null;
  ddrRerun.cancel();
  ddrRerun.findings.value = null;
});

export const neatRerun = new Rerun(async (open, pacing) => engine().rerunNeat(await open("leaf"), pacing));
