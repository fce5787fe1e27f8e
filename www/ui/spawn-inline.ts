/** Stands in for `engine/spawn.ts` in the one-file page, where a worker has no file to start from. */
import InlineWorker from "../engine/browser-worker.js?worker&inline";

export function newWorker(): Worker {
  return new InlineWorker();
}
