/** Gives waiting pictures their turns, a few in each frame, so that the page always answers. */

/** Paints a picture, and never fails. */
type Turn = () => Promise<void>;

const BUDGET_MS = 8;

const waiting = new Set<Turn>();
let scheduled = false;

async function paintSome(): Promise<void> {
  let spent = 0;
  for (const turn of waiting) {
    waiting.delete(turn);
    const started = performance.now();
    const painting = turn();
    // Waiting for a worker costs the page nothing.
    spent += performance.now() - started;
    await painting;
    if (spent > BUDGET_MS) break;
  }
  scheduled = waiting.size > 0;
  if (scheduled) requestAnimationFrame(paintSome);
}

export function paintSoon(turn: Turn): void {
  waiting.add(turn);
  if (!scheduled) requestAnimationFrame(paintSome);
  scheduled = true;
}
