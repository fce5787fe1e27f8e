/** A progress bar on standard error, if that is a terminal. */
import { timeLeft } from "../engine/time-left.js";

const WIDTH = 28;

export function progressBar(): Disposable & { show(share: number): void } {
  let started: number | undefined;
  const write = (text: string): void => {
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.write(text);
    process.stderr.clearLine(1);
  };
  return {
    show(share) {
      started ??= performance.now();
      const bar = "█".repeat(Math.round(share * WIDTH)).padEnd(WIDTH, "░");
      write(`Training ${bar} ${Math.round(100 * share)}% ${timeLeft(share, performance.now() - started)}`);
    },
    [Symbol.dispose]: () => write(""),
  };
}
