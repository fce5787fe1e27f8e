/** Moving between lessons. */
import { change, fromTheStart } from "../state/change.js";
import { setup } from "../state/setup.js";
import { LESSONS, type Lesson } from "./lessons.js";

/** Opens a lesson as it starts, or with its thing to try. */
export function openLesson({ name, sample, compare, settings, attempt }: Lesson, tried = false): void {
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
