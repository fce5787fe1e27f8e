/** Both ends of the channels between a run's worker and its helpers. */
import { Helper, type Job } from "../wasm/core.js";
import type { Bytes } from "./json.js";

/** Makes this worker a helper to the run at the other end of `port`. */
export function help(port: MessagePort): void {
  const helper = new Helper();
  port.onmessage = ({ data }: MessageEvent<Bytes>) => {
    const reply = helper.handle(data) as Bytes;
    if (reply.length > 0) port.postMessage(reply, [reply.buffer]);
  };
}

/** A run's lines to its helpers. */
export class Crew {
  readonly #ports: MessagePort[];
  #wake?: () => void;

  constructor(job: Job, ports: MessagePort[]) {
    this.#ports = ports;
    job.hire(ports.length, (helper, order) => ports[helper]?.postMessage(order, [order.buffer]));
    ports.forEach((port, helper) => {
      port.onmessage = ({ data }: MessageEvent<Bytes>) => {
        job.deliver(helper, data);
        this.#wake?.();
      };
    });
  }

  /** Waits for the next reply, but no longer than `most` milliseconds. Gives the time waited. */
  wait(most: number): Promise<number> {
    const started = performance.now();
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        resolve(performance.now() - started);
      };
      const timer = setTimeout(wake, most);
      this.#wake = wake;
    });
  }

  close(): void {
    for (const port of this.#ports) {
      port.onmessage = null;
      port.close();
    }
  }
}
