/** What the user has asked for, as one value, and the specs that follow from it. */
import { computed, signal } from "@preact/signals";
import type { Method, OpenOptions, Spec } from "../../engine/index.js";
import { json } from "../../engine/json.js";
import { specFor, type View } from "../../wasm/core.js";
import { LESSONS } from "../learn/lessons.js";

export type Point = [x: number, y: number];

export type Source =
  | { kind: "none" }
  | { kind: "sample"; name: string }
  | { kind: "points"; points: Point[] }
  | { kind: "file"; file: File; options: OpenOptions };

export interface Setup {
  view: View;
  lesson?: string;
  source: Source;
  /** Three maps side by side, instead of one. */
  compare: boolean;
  /** For all methods together. `method` is that of the single map. */
  settings: Spec;
}

/** The α of the middle panel. */
export const RELAXED = 2;

export const setup = signal<Setup>({ view: "map", source: { kind: "none" }, compare: true, settings: {} });

/** Which learner a setup shows; none among the papers. */
export function learnerOf({ view, lesson }: Setup): "map" | "evolve" | undefined {
  if (view === "learn") return LESSONS.find(({ name }) => name === lesson)?.learner;
  return view === "papers" ? undefined : view;
}

export const learner = computed(() => learnerOf(setup.value));

/** One full spec for each panel. */
export function specsOf(wanted: Setup): Spec[] {
  const { settings, compare } = wanted;
  const spec = (method: Method, more?: Spec): Spec => specFor(json({ ...settings, ...more }), json(method));
  switch (learnerOf(wanted)) {
    case "evolve":
      return [spec("neat")];
    case "map":
      if (!compare) return [spec(settings.method === "som" ? "som" : "ddr")];
      return [spec("som", { alpha: 1 }), spec("som", { alpha: settings.alpha ?? RELAXED }), spec("ddr")];
    default:
      return [];
  }
}

/** The settings as the controls show them: the user's, over the defaults. */
export const shown = computed((): Spec => {
  const { settings, compare } = setup.value;
  const [mode, polish] = [settings.mode, learner.value === "map" ? settings.polish : undefined];
  const defaults = (["neat", "som", "ddr"] as const).map((method) =>
    specFor(json({ mode, polish }), json(method)),
  );
  const chosen = Object.entries(settings).filter(([, value]) => value !== undefined);
  return Object.assign({}, ...defaults, compare && { alpha: RELAXED }, Object.fromEntries(chosen));
});
