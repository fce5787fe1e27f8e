/** Hexloom's API in Node. */
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { Engine, type EngineOptions } from "./engine.js";
import type { Host } from "./host.js";
import { endpointOf } from "./node-endpoint.js";

export * from "./index.js";

const host: Host = {
  cores: availableParallelism(),
  spawn(onDeath) {
    // The program's own flags, such as --input-type, are not meant for the worker's script.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("error", onDeath).on("exit", onDeath);
    return {
      endpoint: endpointOf(worker),
      stop: () => void worker.terminate(),
      keepAlive: (busy) => worker[busy ? "ref" : "unref"](),
    };
  },
  load: (name) => readFile(new URL(`../wasm/${name}_bg.wasm`, import.meta.url)),
  async png(svg) {
    const { renderAsync } = await import("@resvg/resvg-js");
    return new Uint8Array((await renderAsync(svg, { fitTo: { mode: "zoom", value: 2 } })).asPng());
  },
};

/** Starts a worker thread. */
export function createEngine(options?: EngineOptions): Engine {
  return new Engine(host, options);
}
