/** Moving into, between and out of the lessons. */
import type { View } from "../../wasm/core.js";
import { change, fromTheStart } from "../state/change.js";
import { clearPointing } from "../state/pointing.js";
import { type Setup, setup } from "../state/setup.js";
import { LESSONS, type Lesson } from "./lessons.js";

/** Lessons bring their own data, so the user's waits here until they come back. */
let beforeLessons: Setup | undefined;

export function openTab(view: View): void {
  const now = setup.peek();
  if (view === now.view) return;
  clearPointing();
  const lesson = LESSONS.find(({ name }) => name === now.lesson) ?? LESSONS[0];
  if (view === "learn" && lesson) {
    openLesson(lesson);
    return;
  }
  change({ ...(now.view === "learn" && beforeLessons), view, lesson: now.lesson }, fromTheStart());
  // If its file has gone since, the next try must not need it.
  beforeLessons = undefined;
}

/** Opens a lesson as it starts, or with its thing to try. */
export function openLesson({ name, sample, compare, settings, attempt }: Lesson, tried = false): void {
  if (setup.peek().view !== "learn") beforeLessons = setup.peek();
  const more = tried ? attempt : undefined;
  const source = { kind: "sample", name: more?.sample ?? sample } as const;
  change(
    { view: "learn", lesson: name, source, compare, settings: { ...settings, ...more?.settings } },
    fromTheStart(),
  );
}

export function lessonIndex(): number {
  const { view, lesson } = setup.value;
  return view === "learn" ? LESSONS.findIndex(({ name }) => name === lesson) : -1;
}

export function moveLesson(by: 1 | -1): void {
  const lesson = LESSONS[lessonIndex() + by];
  if (lesson) openLesson(lesson);
}
