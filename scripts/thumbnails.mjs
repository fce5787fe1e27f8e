// Thins each sample down to what its thumbnail can show, in www/thumbnails/.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./tools.mjs";

const MOST_ROWS = 800;
/** The page opens with this sample, so an exact copy costs no second download. */
const OPENING = "target.csv";

function thinned(csv) {
  const [header, ...rows] = csv.trimEnd().split("\n");
  // An odd stride, as some samples' classes take turns.
  const stride = Math.ceil(rows.length / MOST_ROWS) | 1;
  const kept = rows.filter((_, index) => index % stride === 0).join("\n");
  return `${header}\n${kept.replace(/\d+\.\d{3,}/g, (number) => Number(number).toFixed(2))}\n`;
}

export function thinSamples() {
  const [from, to] = [join(root, "samples"), join(root, "www/thumbnails")];
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from).filter((file) => file.endsWith(".csv"))) {
    const csv = readFileSync(join(from, name), "utf8");
    writeFileSync(join(to, name), name === OPENING ? csv : thinned(csv));
  }
}
