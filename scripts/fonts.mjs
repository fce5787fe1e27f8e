// Cuts the font down to the page's own characters and weights, in www/fonts/.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import subsetFont from "subset-font";
import { root } from "./tools.mjs";

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
const CHARACTERS = { latin: `${ASCII}\u00a0°²·½×–—‘’“”…↑↓−`, greek: "ασ" };

export async function cutFonts() {
  const folder = join(root, "www/fonts");
  mkdirSync(folder, { recursive: true });
  for (const [script, characters] of Object.entries(CHARACTERS)) {
    const whole = import.meta.resolve(`@fontsource-variable/inter/files/inter-${script}-wght-normal.woff2`);
    const cut = await subsetFont(readFileSync(new URL(whole)), characters, {
      keepFeatures: ["kern", "tnum"],
      variationAxes: { wght: { min: 400, max: 700 } },
    });
    writeFileSync(join(folder, `inter-${script}.woff2`), cut);
  }
}
