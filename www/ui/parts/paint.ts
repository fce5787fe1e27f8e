/** Paints one picture: at once if it is small, which is quickest, and otherwise in a worker. */
import { Bridge } from "../../engine/bridge.js";
import { host } from "../../engine/browser-host.js";
import { compile } from "../../engine/engine.js";
import { json } from "../../engine/json.js";
import type { Moment, News, Painted } from "../../engine/painter.js";
import type { Figure, Look } from "../../wasm/core.js";
import type { Board } from "../state/board.js";
import { FACES } from "../style/fonts.js";

/** plotters has whole-number coordinates, so at least two device pixels to one keep lines smooth. */
const pixelRatio = (): number => Math.max(2, Math.min(3, devicePixelRatio));

/** The worker, and what it was last told. */
let painter: { bridge: Bridge; board?: Board; moment?: Moment } | undefined;

/** The picture before must be finished, as `easel.ts` ensures. */
export async function paint(
  canvas: HTMLCanvasElement,
  board: Board,
  figure: Figure,
  look: Look,
): Promise<Painted> {
  const order = [json(figure), json(look), pixelRatio()] as const;
  const { stage, moment } = board;
  if (stage && !stage.isCrowded()) return stage.draw(canvas, ...order);

  if (!painter?.bridge.isOpen) {
    painter = { bridge: new Bridge(host, "core", compile(host, "core")) };
    await painter.bridge.call("becomePainter", FACES);
  }
  const news: News = {
    stage: board === painter.board ? undefined : [board.scene, board.panels],
    moment: board === painter.board && moment === painter.moment ? undefined : moment,
  };
  const [painted, image] = await Object.assign(painter, { board, moment }).bridge.call(
    "paint",
    news,
    ...order,
  );
  if (canvas.width !== image.width || canvas.height !== image.height)
    Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  image.close();
  return painted;
}
