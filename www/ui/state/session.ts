/** The engine, and the one message that the page shows when something is refused. */
import { signal } from "@preact/signals";
import { Crash, createEngine, type Engine, type Result, type Table } from "../../engine/browser.js";
import { sampleText } from "../samples.js";

export interface Message {
  text: string;
  /** A way forward. */
  action?: { label: string; run(): void };
}

export const message = signal<Message | null>(null);
/** A saved model, which labels whichever table is open. */
export const model = signal<{ name: string; text: string } | null>(null);
/** That model's labels for the open table. */
export const applied = signal<Result | undefined>(undefined);
/** Why the runs last stopped before their end, in a way that training again may mend. */
export const failure = signal<{ error: Error } | null>(null);
/** The worker has died, and with it the open table. */
export const lost = signal(false);

let current: Engine | undefined;

/** The engine. After a crash, this starts a new one. */
export function engine(): Engine {
  current ??= createEngine({
    onCrash(cause) {
      current = undefined;
      lost.value = true;
      failure.value = { error: cause };
    },
  });
  return current;
}

export function complain(error: unknown, action?: Message["action"]): void {
  const cancelled = error instanceof DOMException && error.name === "AbortError";
  if (error instanceof Crash) {
    if (lost.peek()) failure.value = { error };
  } else if (!cancelled) message.value = { text: (error as Error).message, action };
}

export async function openSample(name: string): Promise<Table> {
  return engine().openPlain(await sampleText(name), { name });
}
