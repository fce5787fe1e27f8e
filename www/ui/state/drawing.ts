/** Points that the user draws, on a pad from 0 to 255 each way. */
import { computed, effect } from "@preact/signals";
import { counted, mostPoints } from "../../wasm/core.js";
import { change, load } from "./change.js";
import { END } from "./player.js";
import { tool } from "./pointing.js";
import { message } from "./session.js";
import { type Point, setup } from "./setup.js";

export const PAD = 255;
const SPRAY = { points: 4, radius: 16 };
const ERASER_RADIUS = 16;
const DOT_SPACING = 4;
/** The learners follow each stroke to their end. */
const FOLLOW = { round: END, play: false };

export const pad = computed(() =>
  setup.value.source.kind === "points" ? setup.value.source.points : undefined,
);

/** The last drawing, which waits while other data is shown. */
let drawing: Point[] = [];
effect(() => {
  drawing = pad.value ?? drawing;
});

export function openPad(points = drawing): void {
  load({ kind: "points", points }, FOLLOW);
  scrollTo(0, 0);
}

function sprayed([x, y]: Point): Point {
  const [angle, distance] = [2 * Math.PI * Math.random(), SPRAY.radius * Math.random() ** 0.7];
  return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
}

function stroke(points: Point[], at: Point): Point[] {
  const near = ([x, y]: Point, radius: number): boolean => Math.hypot(x - at[0], y - at[1]) < radius;
  if (tool.peek() === "erase") return points.filter((point) => !near(point, ERASER_RADIUS));
  const dot = points.some((point) => near(point, DOT_SPACING)) ? [] : [at];
  const added = tool.peek() === "spray" ? Array.from({ length: SPRAY.points }, () => sprayed(at)) : dot;
  const inside = added
    .map(([x, y]): Point => [Math.round(x), Math.round(y)])
    .filter((point) => point.every((along) => along >= 0 && along <= PAD));
  return [...points, ...inside].slice(0, mostPoints());
}

/** Uses the current tool at a place on the pad. */
export function draw(at: Point): void {
  const before = pad.peek() ?? [];
  const points = stroke(before, at);
  if (points.length !== before.length) change({ source: { kind: "points", points } }, FOLLOW);
  else if (points.length === mostPoints() && tool.peek() !== "erase") {
    message.value = {
      text: `The pad is full at ${counted(points.length, "point")}, which is what a link can hold: erase some to draw more.`,
    };
  }
}
