/** The lesson's words, above its run. */
import type { JSX } from "preact";
import type { Spec } from "../../engine/index.js";
import { setup } from "../state/setup.js";
import { LESSONS } from "./lessons.js";
import { lessonIndex, moveLesson, openLesson } from "./navigation.js";

export function LessonCard(): JSX.Element | null {
  const index = lessonIndex();
  const lesson = LESSONS[index];
  if (!lesson) return null;
  const { source, settings } = setup.value;
  const { label, outcome, sample = lesson.sample, settings: changes = {} } = lesson.attempt;
  const tried =
    source.kind === "sample" &&
    source.name === sample &&
    Object.entries(changes).every(([name, value]) => settings[name as keyof Spec] === value);
  return (
    <section class="card lesson" aria-label="Lesson">
      <header>
        <h2>{lesson.title}</h2>
        <nav aria-label="Lessons" class="dots">
          {LESSONS.map((other, at) => (
            <button
              key={other.name}
              type="button"
              title={other.title}
              aria-label={`Lesson ${at + 1}: ${other.title}`}
              aria-current={at === index ? "step" : undefined}
              onClick={() => openLesson(other)}
            >
              {at + 1}
            </button>
          ))}
        </nav>
      </header>
      <p>{lesson.text}</p>
      <div class="row">
        <button
          type="button"
          class={tried ? "" : "main"}
          data-testid="attempt"
          onClick={() => openLesson(lesson, !tried)}
        >
          {tried ? "Back to the start" : label}
        </button>
        <p class="outcome" aria-live="polite">
          {tried && outcome}
        </p>
        {index + 1 < LESSONS.length && (
          <button type="button" class={tried ? "main" : ""} onClick={() => moveLesson(1)}>
            Next lesson
          </button>
        )}
      </div>
    </section>
  );
}
