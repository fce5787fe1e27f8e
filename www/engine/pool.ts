/** The helper workers of one run. They talk to its worker directly, and stop when it ends. */
import { transfer } from "comlink";
import type { Bridge } from "./bridge.js";
import type { Services } from "./engine.js";

const MOST_WORKERS = 64;

export class Pool {
  readonly #services: Services;
  readonly #helpers: Bridge[] = [];
  #failure?: Error;

  constructor(services: Services) {
    this.#services = services;
  }

  /** Gives run `id` its helpers: `workers` threads in all, or as many as it gains from. */
  async start(id: number, workers: number | undefined): Promise<void> {
    if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS)) {
      throw new Error(
        `The number of workers is ${workers}, but must be a whole number from 1 to ${MOST_WORKERS}.`,
      );
    }
    const { bridge, host } = this.#services;
    const length = await bridge.call("helpersWanted", id, workers, Math.min(host.cores, MOST_WORKERS));
    if (length === 0) return;
    const ports = await Promise.all(Array.from({ length }, () => this.#startHelper()));
    await bridge.call("hire", id, transfer(ports, ports));
  }

  async #startHelper(): Promise<MessagePort> {
    const helper = this.#services.startHelper();
    this.#helpers.push(helper);
    helper.onCrash = (cause) => {
      const message = "A helper worker stopped, perhaps because memory ran out.";
      this.#failure ??= new Error(message, { cause });
      this.close();
    };
    const { port1, port2 } = new MessageChannel();
    await helper.call("help", transfer(port1, [port1])).catch((error) => {
      throw this.#failure ?? error;
    });
    return port2;
  }

  /** Throws if a helper has died, as the run would wait for it forever. */
  check(): void {
    if (this.#failure) throw this.#failure;
  }

  close(): void {
    for (const helper of this.#helpers.splice(0)) helper.close();
  }
}
