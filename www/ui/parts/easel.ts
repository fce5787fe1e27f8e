/** Paints waiting pictures in turn, a few in each frame, so that the page always answers. */
const BUDGET_MS = 10;

const waiting = new Set<() => void>();

function paintSome(): void {
  const deadline = performance.now() + BUDGET_MS;
  for (const paint of waiting) {
    waiting.delete(paint);
    paint();
    if (performance.now() > deadline) break;
  }
  scheduled = waiting.size > 0;
  if (scheduled) requestAnimationFrame(paintSome);
}

let scheduled = false;

export function paintSoon(paint: () => void): void {
  waiting.add(paint);
  if (!scheduled) requestAnimationFrame(paintSome);
  scheduled = true;
}
