/** The worker's end of the page's pictures. It holds one stage, and paints one figure at a time. */
import { transfer } from "comlink";
import { Stage } from "../wasm/core.js";
import type { Bytes } from "./json.js";

export type Face = [source: string, descriptors: FontFaceDescriptors];
export type Painted = ReturnType<Stage["draw"]>;

/** One snapshot in each panel, a `share` of the way to the `next`. */
export interface Moment {
  snapshots: Bytes[];
  next: (Bytes | undefined)[];
  share: number;
}

/** What has changed since the last picture. */
export interface News {
  stage?: ConstructorParameters<typeof Stage>;
  moment?: Moment;
}

declare const fonts: FontFaceSet;

let stage: Stage;
let canvas: OffscreenCanvas;

export function addFaces(faces: Face[], to: FontFaceSet): void {
  for (const face of faces) to.add(new FontFace("Inter", ...face));
}

/** Loads the faces that some `letters` need. Chromium's workers never use one that arrives later. */
export async function becomePainter(faces: Face[], letters: string): Promise<void> {
  // plotters-canvas checks for the page's class of context, which draws just as this one does.
  Object.assign(globalThis, { CanvasRenderingContext2D: OffscreenCanvasRenderingContext2D });
  canvas = new OffscreenCanvas(1, 1);
  addFaces(faces, fonts);
  await fonts.load("11px Inter", letters).catch(() => []);
}

/** Gives the picture, and whether its text asked for a face that was not loaded. */
export function paint(
  news: News,
  figure: string,
  look: string,
  scale: number,
): [Painted, ImageBitmap, boolean] {
  if (news.stage) {
    stage?.free();
    stage = new Stage(...news.stage);
  }
  const { snapshots = [], next = [], share = 0 } = news.moment ?? {};
  for (const [panel, snapshot] of snapshots.entries()) stage.show(panel, snapshot, next[panel], share);

  const painted = stage.draw(canvas as unknown as HTMLCanvasElement, figure, look, scale);
  const image = canvas.transferToImageBitmap();
  return transfer([painted, image, fonts.status === "loading"], [image]);
}
