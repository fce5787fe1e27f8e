/** A table that is open in the worker. */
import type { Choices, Preview, Spec } from "../wasm/core.js";
import type { Services } from "./engine.js";
import { type Bytes, json } from "./json.js";
import { Result } from "./result.js";
import { type Pacing, Run, SLICE_MS } from "./run.js";

export interface StartOptions extends Pick<Pacing, "signal"> {
  /** Keep the curves, and return a snapshot of each round. */
  watch?: boolean;
  /** The threads that train a map. By default, as many cores as it gains from. Any count gives the same bits. */
  workers?: number;
}

export class Table {
  readonly #services: Services;

  /** @internal Tables come from `Engine.open`. */
  constructor(
    services: Services,
    readonly id: number,
    readonly name: string,
    /** The row count, and each column's role and the reason for it. */
    public preview: Preview,
    readonly readSeconds: number,
  ) {
    this.#services = services;
  }

  /** Replaces the choices of roles and missing markers. A refusal changes nothing. */
  async choose(choices: Choices): Promise<Preview> {
    await this.#services.bridge.call("choose", this.id, json(choices));
    this.preview = await this.#services.bridge.call("preview", this.id);
    return this.preview;
  }

  /** Some data rows, counted from 0: each one's number in the file, and its cells as typed. */
  async rows(rows: number[]): Promise<{ fileRow: number; cells: string[] }[]> {
    const found = await this.#services.bridge.call("rows", this.id, rows);
    return found.map(([fileRow, cells]) => ({ fileRow, cells }));
  }

  /** The first rows that hold a text. */
  find(text: string, most = 20): Promise<number[]> {
    return this.#services.bridge.call("find", this.id, String(text), most);
  }

  /** The rows as the page's figures show them, packed. */
  scene({ scale }: Spec): Promise<Bytes> {
    return this.#services.bridge.call("scene", this.id, json({ scale }));
  }

  /** Checks the spec, scales the rows, and returns a run that waits to be advanced. */
  async start(spec: Spec = {}, { watch = false, workers, signal }: StartOptions = {}): Promise<Run> {
    do signal?.throwIfAborted();
    while (!(await this.#services.bridge.call("prepare", this.id, json(spec), SLICE_MS)));
    const id = await this.#services.bridge.call("start", this.id, json(spec), watch);
    const run = new Run(this.#services, id, this);
    await run.pool.start(id, workers).catch((error) => {
      run.close();
      throw error;
    });
    return run;
  }

  /** Trains to the end. */
  async train(spec: Spec = {}, options: StartOptions & Pacing = {}): Promise<Run> {
    const run = await this.start(spec, options);
    try {
      return await run.finish(options);
    } catch (error) {
      run.close();
      throw error;
    }
  }

  /** Labels the rows with the text of a model file. */
  async apply(model: string): Promise<Result> {
    if (typeof model !== "string") throw new TypeError("A model must be given as the text of its file.");
    return new Result(this.#services, await this.#services.bridge.call("apply", this.id, model), this);
  }

  /** Gives back the table's memory, once its runs are closed too. */
  close(): void {
    // A worker that has stopped holds nothing.
    this.#services.bridge.call("release", this.id).catch(() => {});
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
