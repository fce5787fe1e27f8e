/** The worker that paints the page's crowded pictures. It holds a copy of one stage. */
import { transfer } from "comlink";
import { type Glance, Stage } from "../wasm/core.js";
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

export function showOn(stage: Stage, { snapshots, next, share }: Moment): Glance[] {
  return snapshots.map((snapshot, panel) => stage.show(panel, snapshot, next[panel], share));
}

export async function becomePainter(faces: Face[]): Promise<void> {
  // plotters-canvas checks for the page's class of context, which draws just as this one does.
  Object.assign(globalThis, { CanvasRenderingContext2D: OffscreenCanvasRenderingContext2D });
  canvas = new OffscreenCanvas(1, 1);
  addFaces(faces, fonts);
  // Chromium's workers never use a face that arrives after the first text.
  await Promise.allSettled([...fonts].map((face) => face.load()));
}

export function paint(news: News, figure: string, look: string, scale: number): [Painted, ImageBitmap] {
  if (news.stage) {
    stage?.free();
    stage = new Stage(...news.stage);
  }
  if (news.moment) showOn(stage, news.moment);
  const painted = stage.draw(canvas as unknown as HTMLCanvasElement, figure, look, scale);
  const image = canvas.transferToImageBitmap();
  return transfer([painted, image], [image]);
}
