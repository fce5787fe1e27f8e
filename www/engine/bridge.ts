/** Calls into one worker. If the worker dies, each call fails instead of hanging. */
import { type Remote, wrap } from "comlink";
import type { Host, ModuleName, Thread } from "./host.js";
import type { Calls } from "./worker.js";

/** The worker is gone, with all that it held. Other errors leave the engine usable. */
export class Crash extends Error {
  override name = "Crash";
  constructor(cause: unknown) {
    super("The background worker stopped, perhaps because memory ran out.", { cause });
  }
}

type Call = (...args: unknown[]) => Promise<unknown>;

export class Bridge {
  readonly #thread: Thread;
  readonly #remote: Remote<Calls>;
  readonly #ready: Promise<void>;
  readonly #waiting = new Set<(error: Error) => void>();
  #ended?: Error;
  onCrash?: (crash: Crash) => void;

  constructor(host: Host, name: ModuleName, module: Promise<WebAssembly.Module>) {
    this.#thread = host.spawn((cause) => this.#crash(cause));
    this.#remote = wrap<Calls>(this.#thread.endpoint);
    this.#ready = module.then((compiled) => this.#remote.load(name, compiled));
    this.#ready.then(
      () => this.#thread.keepAlive?.(this.#waiting.size > 0),
      (error: Error) => this.#end(error),
    );
  }

  call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      this.#wait(reject, true);
      this.#ready
        .then(() => (this.#remote[name] as Call)(...args))
        .then(resolve as (value: unknown) => void, (error: Error) =>
          // A trap leaves wasm memory in an unknown state.
          error.name === "RuntimeError" ? this.#crash(error) : reject(error),
        )
        .finally(() => this.#wait(reject, false));
    });
  }

  get isOpen(): boolean {
    return !this.#ended;
  }

  close(): void {
    this.#end(new Error("This engine has been closed."));
  }

  #wait(reject: (error: Error) => void, waits: boolean): void {
    this.#waiting[waits ? "add" : "delete"](reject);
    this.#thread.keepAlive?.(this.#waiting.size > 0);
  }

  #crash(cause: unknown): void {
    if (this.#ended) return;
    const crash = new Crash(cause);
    this.#end(crash);
    this.onCrash?.(crash);
  }

  #end(error: Error): void {
    this.#ended ??= error;
    this.#thread.stop();
    for (const reject of this.#waiting) reject(this.#ended);
  }
}
