/** Keeps the scene in the page's address. A user's file, its name and its columns stay out of it. */
import { computed, effect } from "@preact/signals";
import { json } from "../../engine/json.js";
import { decodeLink, encodeLink, type Link } from "../../wasm/core.js";
import { LESSONS } from "../learn/lessons.js";
import { SAMPLES } from "../samples.js";
import { change, fromTheStart, load } from "./change.js";
import { status } from "./player.js";
import { complain } from "./session.js";
import { type Source, setup, specsOf } from "./setup.js";

const FIRST_SAMPLE = "target";
/** Browsers refuse to rewrite the address many times a second. */
const DELAY_MS = 250;

const pausedAt = computed(() => {
  const { round, moving } = status.value;
  return moving || round === null ? undefined : round;
});

/** The part of the address after `#`. */
export function fragment(): string {
  const { view, settings, compare, source, lesson } = setup.value;
  const sample = source.kind === "sample" ? source.name : undefined;
  const points = source.kind === "points" ? source.points : undefined;
  const link: Link = {
    view,
    spec: settings,
    compare,
    sample,
    points,
    lesson: view === "learn" ? lesson : undefined,
    round: pausedAt.value,
  };
  return encodeLink(json(link));
}

function follow(text: string): void {
  const {
    view = "map",
    spec: settings = {},
    compare = true,
    sample,
    points,
    lesson,
    round,
  } = decodeLink(text);
  if (sample && !Object.hasOwn(SAMPLES, sample))
    throw new Error("This link names a sample that this Hexloom does not have.");
  if (view === "learn" && !LESSONS.some(({ name }) => name === lesson))
    throw new Error("This link names a lesson that this Hexloom does not have.");
  const own = setup.peek().source;
  const rest: Source = points ? { kind: "points", points } : own.kind === "file" ? own : { kind: "none" };
  const wanted = {
    view,
    settings,
    compare,
    lesson: lesson ?? undefined,
    source: sample ? ({ kind: "sample", name: sample } as const) : rest,
  };
  specsOf(wanted);
  change(wanted, round === undefined || round === null ? fromTheStart() : { round, play: false });
}

export function followAddress(): void {
  const read = (): void => {
    try {
      if (location.hash.length > 1) follow(location.hash.slice(1));
      else if (setup.peek().source.kind === "none") openFirstSample();
    } catch (error) {
      if (setup.peek().source.kind === "none") openFirstSample();
      complain(error);
    }
  };
  read();
  addEventListener("hashchange", read);
  effect(() => {
    setup.value;
    pausedAt.value;
    const timer = setTimeout(() => history.replaceState(null, "", `#${fragment()}`), DELAY_MS);
    return () => clearTimeout(timer);
  });
}

function openFirstSample(): void {
  load({ kind: "sample", name: FIRST_SAMPLE });
}
