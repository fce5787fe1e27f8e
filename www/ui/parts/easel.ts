/** Paints waiting pictures in turn, a few in each frame, so that the page always answers. */

/** Draws a picture, and gives the number of its units. */
type Paint = () => number;

const BUDGET_MS = 8;
/** A canvas fills its shapes after the script has ended, where the clock does not see it. */
const BUDGET_UNITS = 1000;

const waiting = new Set<Paint>();
let scheduled = false;

function paintSome(): void {
  const deadline = performance.now() + BUDGET_MS;
  let units = 0;
  for (const paint of waiting) {
    waiting.delete(paint);
    units += paint();
    if (units > BUDGET_UNITS || performance.now() > deadline) break;
  }
  scheduled = waiting.size > 0;
  if (scheduled) requestAnimationFrame(paintSome);
}

export function paintSoon(paint: Paint): void {
  waiting.add(paint);
  if (!scheduled) requestAnimationFrame(paintSome);
  scheduled = true;
}
