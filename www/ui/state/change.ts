/** Turns a changed setup into open data and new runs. What is refused changes nothing. */
import { batch, effect, signal, untracked } from "@preact/signals";
import type { Preview, Spec, Table } from "../../engine/index.js";
import { json } from "../../engine/json.js";
import { SAMPLES } from "../samples.js";
import { Board } from "./board.js";
import { dialog, openDialog, reducedMotion } from "./look.js";
import { END, pause, place, seek, show, target } from "./player.js";
import { clearPointing } from "./pointing.js";
import { complain, engine, failure, lost, message, model, openSample } from "./session.js";
import { learnerOf, type Setup, type Source, setup, specsOf } from "./setup.js";
import { Track } from "./track.js";

/** Where the new runs start; by default, where the old ones were. */
export interface Start {
  round: number;
  play: boolean;
}

export interface Opened {
  source: Source;
  table: Table;
  preview: Preview;
}

/** The data on the page. */
export const opened = signal<Opened | null>(null);
/** A file that could not be used as it is, kept so that the user can say how to read it. */
export const refused = signal<{ source: Source; preview?: Preview } | null>(null);
/** The name of the file that is being read. */
export const reading = signal<string | null>(null);

/** The setup is ahead of what the page shows. */
export const working = signal(false);

/** Fewer drawn points than this make no map worth watching. */
const FEWEST_POINTS = 8;

let accepted = setup.peek();
let start: Start | undefined;

export function fromTheStart(): Start {
  return reducedMotion.matches ? { round: END, play: false } : { round: 0, play: true };
}

/** Asks for a new setup. While one is being made, only the latest request is kept. */
export function change(patch: Partial<Setup>, from?: Start): void {
  setup.value = { ...setup.peek(), ...patch };
  start = from ?? start;
  if (!lost.peek()) message.value = null;
  if (!working.peek()) void work();
}

export function set(settings: Spec, from?: Start): void {
  change({ settings: { ...setup.peek().settings, ...settings } }, from);
}

/** Opens other data, without the settings that suited only the old. A link's settings wait for their file. */
export function load(source: Source, from = fromTheStart()): void {
  const now = setup.peek();
  const inLesson = now.view === "learn";
  const view = inLesson || source.kind !== "file" ? (learnerOf(now) ?? "map") : now.view;
  if (now.source.kind === "none") {
    change({ source, view }, from);
    return;
  }
  const settings: Spec = inLesson
    ? {}
    : { ...now.settings, grid: undefined, segments: undefined, fitnessChanges: undefined };
  if (source.kind !== "file") settings.k = source.kind === "sample" ? SAMPLES[source.name]?.k : undefined;
  // Samples open as three maps, and a user's own file as one large DDR-SOM.
  const crosses = inLesson || (source.kind === "file") !== (now.source.kind === "file");
  const layout = crosses
    ? { compare: source.kind !== "file", settings: { ...settings, method: undefined } }
    : {};
  change({ source, view, settings, ...layout }, from);
}

/** Closes the message, and forgets the file that it was about. */
export function dismiss(): void {
  message.value = null;
  if (!dialog.peek()) refused.value = null;
}

/** Shows the columns of the file that is open, and forgets any other that was refused. */
export function reviewColumns(): void {
  dismiss();
  openDialog("columns");
}

async function work(): Promise<void> {
  working.value = true;
  for (let wanted = setup.peek(), tried: Setup | undefined; wanted !== tried; wanted = setup.peek()) {
    const from = start;
    [tried, start] = [wanted, undefined];
    try {
      await realise(wanted, from);
      accepted = wanted;
    } catch (error) {
      const mend = refused.peek()?.source === wanted.source;
      const action = mend ? { label: "Choose how to read it", run: () => openDialog("columns") } : undefined;
      // A file that was opened for a model to label need not be fit to train on.
      if (!(mend && model.peek() && !dialog.peek())) complain(error, action);
      if (wanted.source === accepted.source && learnerOf(wanted) !== learnerOf(accepted)) {
        // The tab opens all the same, since its settings are the way out.
        replaceShow([], null);
        accepted = wanted;
      }
      if (setup.peek() === wanted) setup.value = tried = accepted;
    }
  }
  working.value = false;
}

async function open({ source, settings }: Setup): Promise<Table | undefined> {
  if (source.kind === "sample") return openSample(source.name);
  if (source.kind === "file") {
    reading.value = source.file.name;
    return engine()
      .open(source.file, source.options)
      .finally(() => (reading.value = null));
  }
  if (
    source.kind === "none" ||
    new Set(source.points.map(String)).size < Math.max(FEWEST_POINTS, settings.k ?? 0)
  )
    return undefined;
  const csv = ["x,y", ...source.points].join("\n");
  return engine().openPlain(csv, { name: "Drawn points", roles: { x: "feature", y: "feature" } });
}

/** If only a file's roles and markers differ, the choices that turn one source into the other. */
function choices(old: Source | undefined, source: Source): object | undefined {
  if (old?.kind !== "file" || source.kind !== "file" || old.file !== source.file) return undefined;
  const { sheet, delimiter, encoding, ...rest } = source.options;
  const was = old.options;
  return sheet === was.sheet && delimiter === was.delimiter && encoding === was.encoding ? rest : undefined;
}

async function realise(wanted: Setup, from: Start | undefined): Promise<void> {
  const { source } = wanted;
  const old = lost.peek() ? null : opened.peek();
  const same = old?.source === source;
  const rechosen = same ? undefined : choices(old?.source, source);
  let table = same || rechosen ? old?.table : undefined;
  try {
    if (rechosen) await table?.choose(rechosen);
    else table ??= await open(wanted);
    const kept = same ? (show.peek()?.tracks ?? []) : [];
    const at = from ?? (show.peek() ? place() : fromTheStart());
    const specs = specsOf(wanted);
    // Asking for the scene also refuses a table that cannot be trained on.
    const scene = await table?.scene(wanted.settings);
    const tracks = table ? await startTracks(table, specs, kept, at) : [];
    batch(() => {
      const unchanged =
        tracks.length === kept.length && tracks.every((track, index) => track === kept[index]);
      if (!unchanged || !same)
        replaceShow(tracks, tracks.length > 0 ? new Board(scene, tracks.length) : null);
      if (!same) {
        if (old && old.table !== table) old.table.close();
        opened.value = table ? { source, table, preview: table.preview } : null;
        refused.value = null;
        clearPointing();
      }
      if (lost.peek()) message.value = null;
      lost.value = false;
      const { round, play } = unchanged && !from ? place() : at;
      seek(round, play);
    });
  } catch (error) {
    if (!same && !rechosen) {
      if (source.kind === "file") refused.value = { source, preview: table?.preview };
      table?.close();
    }
    if (rechosen && old) await table?.choose(choices(source, old.source) ?? {});
    throw error;
  }
}

/** One track for each spec, from those `kept` where they fit. New ones get a head start, so that the page does not blink. */
async function startTracks(table: Table, specs: Spec[], kept: Track[], at: Start): Promise<Track[]> {
  const tracks: Track[] = [];
  const fresh: Track[] = [];
  const before = kept.map((track) => track.spec);
  try {
    for (const spec of specs) {
      const old = kept.find((track) => track.fits(table, spec) && !tracks.includes(track));
      const track = old ?? new Track(await table.start(spec, { watch: true }), spec);
      if (!old) fresh.push(track);
      tracks.push(track);
    }
    await Promise.all(fresh.map((track) => track.advance(target(track, at.round, at.play))));
    for (const [index, track] of tracks.entries()) await track.regroup(specs[index] as Spec);
    return tracks;
  } catch (error) {
    for (const track of fresh) track.run.close();
    await Promise.allSettled(kept.map((track, index) => track.regroup(before[index] as Spec)));
    throw error;
  }
}

function replaceShow(tracks: Track[], board: Board | null): void {
  const old = show.peek();
  for (const track of old?.tracks ?? []) if (!tracks.includes(track)) track.run.close();
  if (json(old?.tracks[0]?.spec.grid ?? null) !== json(tracks[0]?.spec.grid ?? null)) clearPointing();
  old?.board.close();
  show.value = board && { board, tracks };
  if (!board) pause();
}

effect(() => {
  const error = failure.value?.error;
  if (!error) return;
  untracked(pause);
  const run = (): void => change({}, fromTheStart());
  message.value = {
    text: `${error.message} Your data and settings are kept.`,
    action: { label: "Train again", run },
  };
});
