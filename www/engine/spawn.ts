/** Starts a Web Worker in the form that bundlers recognise. The one-file page swaps this file. */
export function newWorker(): Worker {
  return new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
}
