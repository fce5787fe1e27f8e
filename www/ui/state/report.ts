/** The finished run that the workbench reads and the export saves. */
import { computed, effect, signal } from "@preact/signals";
import type { Report } from "../../engine/index.js";
import { opened, working } from "./change.js";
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

/** The names that the user gave. A group gets its name back whenever the same rows come together. */
const given = new Map<string, string>();
const fingerprint = (group: Report["groups"][number]): string =>
  `${group.fingerprint} ${opened.peek()?.table.name}`;

let restoring = false;

function giveNames({ groups }: Report): void {
  const names = groups.map((group) => given.get(fingerprint(group)) ?? "");
  track.peek()?.rename(names).then(refresh, complain);
}

effect(() => {
  // The last frame is renewed whenever segments or names change.
  show.value?.board.glances.value;
  const [of, settled] = [opened.value, !working.value];
  if (!finished.value) {
    latest.value = null;
    return;
  }
  let wanted = true;
  track.value?.run.report({ brief: true }).then(
    (report) => {
      if (!wanted) return;
      const unnamed = report.groups.some(
        (group) => (given.get(fingerprint(group)) ?? group.name) !== group.name,
      );
      // Once is enough, also for a name that the engine takes as blank.
      restoring = unnamed && settled && !restoring;
      if (restoring) giveNames(report);
      else latest.value = { report, of };
    },
    (error) => wanted && complain(error),
  );
  return () => {
    wanted = false;
  };
});

export function rename(cluster: number, name: string): void {
  const now = report.peek();
  const group = now?.groups[cluster];
  if (!now || !group) return;
  if (name.trim()) given.set(fingerprint(group), name);
  else given.delete(fingerprint(group));
  giveNames(now);
}
