/** The JavaScript API's entry: opens tables, and reruns the papers. */
import { transfer } from "comlink";
import type { Choices, Findings, Spec } from "../wasm/core.js";
import type { ReadOptions } from "../wasm/formats.js";
import { Bridge, Crash } from "./bridge.js";
import type { Host, ModuleName } from "./host.js";
import { type Bytes, json } from "./json.js";
import { type Pacing, SLICE_MS } from "./run.js";
import { Table } from "./table.js";

export interface EngineOptions {
  /** Called if the worker dies. Its tables and runs are gone; make a new engine. */
  onCrash?: (crash: Crash) => void;
}

export interface OpenOptions extends ReadOptions, Choices {
  /** The file's name. A `File` brings its own. */
  name?: string;
}

/** What tables and runs share. */
export interface Services {
  host: Host;
  bridge: Bridge;
  /** Starts a worker that lasts no longer than the engine. */
  startHelper(): Bridge;
  /** Does one job in a worker of its own, whose memory is then given back. */
  withFormats<Value>(job: (bridge: Bridge) => Promise<Value>): Promise<Value>;
}

/** A module with one SIMD instruction. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

const compiled = new Map<ModuleName, Promise<WebAssembly.Module>>();

/** Each module is compiled once, however many workers use it. */
export function compile(host: Host, name: ModuleName): Promise<WebAssembly.Module> {
  if (!globalThis.WebAssembly?.validate(Uint8Array.from(SIMD_PROBE))) {
    throw new Error(
      "This browser lacks WebAssembly SIMD, which Hexloom needs: use Chrome 111, Firefox 114, Safari 16.4 or later.",
    );
  }
  const module = compiled.get(name) ?? host.load(name).then((bytes) => WebAssembly.compile(bytes));
  compiled.set(name, module);
  // A download that failed may work the next time.
  module.catch(() => compiled.delete(name));
  return module;
}

export class Engine {
  readonly #services: Services;
  #helpers: Bridge[] = [];

  constructor(host: Host, { onCrash }: EngineOptions = {}) {
    const start = (name: ModuleName): Bridge => new Bridge(host, name, compile(host, name));
    const bridge = start("core");
    bridge.onCrash = (crash) => {
      this.close();
      onCrash?.(crash);
    };
    this.#services = {
      host,
      bridge,
      startHelper: () => {
        const helper = start("core");
        if (!bridge.isOpen) helper.close();
        this.#helpers = [...this.#helpers, helper].filter(({ isOpen }) => isOpen);
        return helper;
      },
      withFormats(job) {
        const formats = start("formats");
        const explain = (error: unknown): never => {
          // The engine itself is unharmed, so this is a refusal and not a crash.
          if (!(error instanceof Crash) || !bridge.isOpen) throw error;
          throw new Error(
            "The file could not be converted, perhaps because memory ran out: try CSV, or fewer rows.",
            { cause: error },
          );
        };
        return job(formats)
          .catch(explain)
          .finally(() => formats.close());
      },
    };
  }

  /** Opens delimited text, a workbook, or a `.lrn` or SOM_PAK file. A string is the text itself. */
  async open(input: Blob | Uint8Array | string, options: OpenOptions = {}): Promise<Table> {
    const fileName = input instanceof File ? input.name : "";
    const { name = fileName, sheet, delimiter, encoding, ...choices } = options;
    const blob = input instanceof Blob ? input : new Blob([input as Bytes | string]);
    const started = performance.now();
    const { csv, source } = await this.#services.withFormats(async (formats) => {
      await this.#services.bridge.call("checkFileSize", blob.size);
      const bytes = new Uint8Array(await blob.arrayBuffer());
      return formats.call(
        "readFile",
        transfer(bytes, [bytes.buffer]),
        String(name),
        json({ sheet, delimiter, encoding }),
      );
    });
    return this.#read(name, csv, json(source), choices, started);
  }

  /** Opens comma-separated text without loading the module for file formats. */
  openPlain(csv: string, { name = "", ...choices }: Choices & { name?: string } = {}): Promise<Table> {
    return this.#read(name, new TextEncoder().encode(csv), "{}", choices, performance.now());
  }

  async #read(name: string, csv: Bytes, source: string, choices: Choices, started: number): Promise<Table> {
    const { bridge } = this.#services;
    const id = await bridge.call("open", transfer(csv, [csv.buffer]), source, json(choices));
    const preview = await bridge.call("preview", id);
    return new Table(this.#services, id, name, preview, (performance.now() - started) / 1000);
  }

  /** Reads and checks a model file. Gives its text, for `Table.apply`, and the settings that trained it. */
  async openModel(file: Blob): Promise<{ text: string; spec: Spec }> {
    await this.#services.bridge.call("checkFileSize", file.size);
    const text = await file.text();
    return { text, spec: await this.#services.bridge.call("checkModel", text) };
  }

  /** Reruns the DDR-SOM paper on tables named as its sets, and any others beside them. */
  async rerunDdr(tables: Record<string, Table>, pacing: Pacing = {}): Promise<Findings> {
    const sets = Object.entries(tables).map(([name, { id }]): [string, number] => [name, id]);
    return this.#finishRerun(await this.#services.bridge.call("rerunDdr", sets), pacing);
  }

  /** Reruns the NEAT-CLU paper on a table. */
  async rerunNeat(table: Table, pacing: Pacing = {}): Promise<Findings> {
    return this.#finishRerun(await this.#services.bridge.call("rerunNeat", table.id), pacing);
  }

  async #finishRerun(id: number, { signal, onProgress }: Pacing): Promise<Findings> {
    const { bridge } = this.#services;
    try {
      for (;;) {
        signal?.throwIfAborted();
        const result = await bridge.call("advanceRerun", id, SLICE_MS);
        if (typeof result !== "number") return result;
        onProgress?.(result);
      }
    } finally {
      await bridge.call("release", id);
    }
  }

  /** The bytes of all workers' wasm memory, and the tables and runs that are open. */
  async usage(): Promise<{ bytes: number; objects: number }> {
    const theirs = this.#helpers.map((helper) =>
      helper.call("usage").then(
        ({ bytes }) => bytes,
        () => 0,
      ),
    );
    const [own, ...others] = await Promise.all([this.#services.bridge.call("usage"), ...theirs]);
    return { ...own, bytes: others.reduce((sum, bytes) => sum + bytes, own.bytes) };
  }

  /** Stops the workers, and with them all tables and runs. */
  close(): void {
    for (const worker of [this.#services.bridge, ...this.#helpers]) worker.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
