/** Keys for a lecturer, and for a presentation remote. */
import { moveLesson } from "../learn/navigation.js";
import { dialog, focusOnPage, present, presenting } from "./look.js";
import { seek, step, togglePlay } from "./player.js";

const KEYS: Record<string, () => void> = {
  " ": togglePlay,
  ArrowRight: () => step(1),
  ArrowLeft: () => step(-1),
  r: () => seek(0),
  n: () => moveLesson(1),
  p: () => moveLesson(-1),
  PageDown: () => moveLesson(1),
  PageUp: () => moveLesson(-1),
  Escape: () => present(false),
};

/** The keys work while presenting; elsewhere they keep their usual jobs, such as scrolling. */
export function listenForKeys(): void {
  // A clicked button or slider would keep the keys for itself.
  addEventListener("click", ({ detail }) => {
    const keeps = document.activeElement?.matches("button, input[type=range]");
    if (detail > 0 && keeps && presenting.peek() && !dialog.peek()) focusOnPage();
  });
  addEventListener("keydown", (event) => {
    const owner = event.key === " " ? "input, select, textarea, button, summary" : "input, select, textarea";
    const taken = event.key !== "Escape" && event.target instanceof Element && event.target.matches(owner);
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const action = KEYS[event.key];
    if (!action || !presenting.peek() || dialog.peek() || taken || modified || event.defaultPrevented) return;
    event.preventDefault();
    action();
  });
}
