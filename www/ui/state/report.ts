/** The finished run that the workbench reads and the export saves. */
import { computed, effect, signal } from "@preact/signals";
import type { Report } from "../../engine/index.js";
import { opened } from "./change.js";
import { finished, refresh, show } from "./player.js";
import { complain } from "./session.js";

/** The panel that the user chose to read; by default the last, which is DDR-SOM. */
export const chosenPanel = signal(Number.POSITIVE_INFINITY);
export const panel = computed(() => Math.min(chosenPanel.value, (show.value?.tracks.length ?? 1) - 1));
export const track = computed(() => show.value?.tracks[panel.value]);

const latest = signal<{ report: Report; of: unknown } | null>(null);
/** A retrained run keeps the old report until its own arrives, so that the page does not jump. */
export const report = computed(() =>
  finished.value && latest.value?.of === opened.value ? latest.value.report : null,
);

effect(() => {
  // The last frame is renewed whenever segments or names change.
  show.value?.board.glances.value;
  const of = opened.value;
  if (!finished.value) {
    latest.value = null;
    return;
  }
  let wanted = true;
  track.value?.run.report({ brief: true }).then(
    (report) => {
      if (wanted) latest.value = { report, of };
    },
    (error) => wanted && complain(error),
  );
  return () => {
    wanted = false;
  };
});

export function rename(cluster: number, name: string): void {
  const names = report.peek()?.groups.map((group, index) => (index === cluster ? name : group.name));
  track
    .peek()
    ?.rename(names ?? [])
    .then(refresh, complain);
}
