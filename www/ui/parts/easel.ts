/** Has a worker paint waiting pictures in turn, so that the page answers however large they are. */
import { Bridge } from "../../engine/bridge.js";
import { host } from "../../engine/browser-host.js";
import { compile } from "../../engine/engine.js";
import { json } from "../../engine/json.js";
import type { Moment, News, Painted } from "../../engine/painter.js";
import type { Figure, Look } from "../../wasm/core.js";
import type { Board } from "../state/board.js";
import { FACES, LETTERS } from "../style/fonts.js";

/** plotters has whole-number coordinates, so at least two device pixels to one keep lines smooth. */
const pixelRatio = (): number => Math.max(2, Math.min(3, devicePixelRatio));

/** The worker, and what it was last told. */
let painter: { bridge: Bridge; board?: Board; moment?: Moment } | undefined;
let letters = LETTERS.usual;

/** Paints a figure on a canvas. Only a turn that `paintSoon` gave may call this. */
export async function paint(
  canvas: HTMLCanvasElement,
  board: Board,
  figure: Figure,
  look: Look,
): Promise<Painted> {
  const { moment } = board;
  const fresh = !painter?.bridge.isOpen;
  if (!painter || fresh) painter = { bridge: new Bridge(host, "core", compile(host, "core")) };
  const news: News = {
    stage: board === painter.board ? undefined : [board.scene, board.panels],
    moment: board === painter.board && moment === painter.moment ? undefined : moment,
  };
  const { bridge } = Object.assign(painter, { board, moment });
  if (fresh) await bridge.call("becomePainter", FACES, letters);
  const [painted, image, lacksFace] = await bridge.call(
    "paint",
    news,
    json(figure),
    json(look),
    pixelRatio(),
  );
  if (canvas.width !== image.width || canvas.height !== image.height)
    Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  image.close();
  if (lacksFace && letters !== LETTERS.all) {
    letters = LETTERS.all;
    bridge.close();
    return paint(canvas, board, figure, look);
  }
  return painted;
}

const waiting = new Set<() => Promise<void>>();
let busy = false;

export async function paintSoon(turn: () => Promise<void>): Promise<void> {
  waiting.add(turn);
  if (busy) return;
  busy = true;
  // The rest of the change that asked for this picture comes first.
  await undefined;
  for (const next of waiting) {
    waiting.delete(next);
    await next();
  }
  busy = false;
}
