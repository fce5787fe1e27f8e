/// <reference lib="esnext.disposable" preserve="true" />
/** The types and classes that both hosts export. */
export type {
  Choices,
  ColumnPreview,
  Figure,
  Findings,
  Fitness,
  Kind,
  Look,
  Method,
  Preview,
  Progress,
  Report,
  Role,
  Spec,
} from "../wasm/core.js";
export { Crash } from "./bridge.js";
export type { Engine, EngineOptions, OpenOptions } from "./engine.js";
export type { Result } from "./result.js";
export type { Frame, Pacing, Run } from "./run.js";
export type { StartOptions, Table } from "./table.js";
