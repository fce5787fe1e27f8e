/** Workers, wasm and PNG files in a browser. */
import type { Host } from "./host.js";
import { newWorker } from "./spawn.js";

const WASM = {
  core: new URL("../wasm/core_bg.wasm", import.meta.url),
  formats: new URL("../wasm/formats_bg.wasm", import.meta.url),
};

/** A canvas as a PNG file. */
export async function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error("The picture is too large for this browser: choose a smaller size.");
  return blob;
}

export const host: Host = {
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,
  spawn(onDeath) {
    const worker = newWorker();
    worker.addEventListener("error", onDeath);
    return { endpoint: worker, stop: () => worker.terminate() };
  },
  async load(name) {
    const response = await fetch(WASM[name]).catch(() => undefined);
    if (!response?.ok)
      throw new Error("A part of Hexloom could not be loaded: check the connection, and try again.");
    return response.arrayBuffer();
  },
  async png(svg) {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    const size = { width: 2 * image.width, height: 2 * image.height };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
    return new Uint8Array(await (await pngOf(canvas)).arrayBuffer());
  },
};
