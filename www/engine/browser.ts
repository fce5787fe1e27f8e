/** Hexloom's API under a bundler. */
import { host } from "./browser-host.js";
import { Engine, type EngineOptions } from "./engine.js";

export * from "./index.js";

/** Starts a Web Worker. */
export function createEngine(options?: EngineOptions): Engine {
  return new Engine(host, options);
}
