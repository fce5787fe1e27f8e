/** The typeface, for the page and for its painter. Later faces come first. */
import whole from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
import type { Face } from "../../engine/painter.js";
import greek from "../../fonts/inter-greek.woff2";
import latin from "../../fonts/inter-latin.woff2";

const face = (url: string, unicodeRange?: string): Face => [
  `url("${url}")`,
  { weight: "400 700", unicodeRange },
];

/** The whole font loads only for a character that the cuts by scripts/fonts.mjs lack, as in a column's name. */
export const FACES = [face(whole, "U+A1-FF, U+152-153, U+20AC"), face(latin), face(greek, "U+3B1, U+3C3")];
