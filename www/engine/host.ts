/** What the engine needs from the place where it runs. */
import type { Endpoint } from "comlink";

export type ModuleName = "core" | "formats";

export interface Thread {
  endpoint: Endpoint;
  stop(): void;
  /** In Node, an idle worker must not keep the program from ending. */
  keepAlive?(busy: boolean): void;
}

export interface Host {
  /** The threads that can run at once. */
  cores: number;
  /** Starts a worker that runs `worker.ts`. */
  spawn(onDeath: (cause: unknown) => void): Thread;
  /** A wasm module's bytes. */
  load(name: ModuleName): Promise<BufferSource>;
  /** Paints an SVG document at twice its size. */
  png(svg: string): Promise<Uint8Array<ArrayBuffer>>;
}
