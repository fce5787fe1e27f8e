/** Plays some runs side by side. The worker is asked for rounds only as they are wanted. */
import { batch, computed, signal } from "@preact/signals";
import type { Board } from "./board.js";
import { reducedMotion } from "./look.js";
import { failure } from "./session.js";
import type { Track } from "./track.js";

export const END = Number.POSITIVE_INFINITY;
/** A run that is quick to compute plays for this long. */
const SECONDS = 5;

export interface Show {
  board: Board;
  tracks: Track[];
}

export interface Status {
  /** The round on the page; null before the start is ready. */
  round: number | null;
  rounds: number;
  /** Playing, or working towards a round. */
  moving: boolean;
  /** The last round is on the page. */
  finished: boolean;
  /** The page is waiting for the worker. */
  waiting: boolean;
  share: number;
}

const IDLE: Status = { round: null, rounds: 0, moving: false, finished: false, waiting: false, share: 0 };

export const show = signal<Show | null>(null);
export const status = signal(IDLE);
export const finished = computed(() => status.value.finished);

/** The round that is wanted, with a fraction between two. */
let position = 0;
let playing = false;
/** Paused by the user, which also rests the worker. */
let held = false;
let pumping: Show | null = null;
let lastTick: number | undefined;
/** What the board shows, so that it is not drawn again for nothing. */
let onBoard: unknown[] = [];

const least = (tracks: Track[], value: (track: Track) => number): number => Math.min(...tracks.map(value));
const speed = (rounds: number): number => Math.max(2, rounds / SECONDS);

/** Maps run ahead. An evolution stays just ahead, so that its fitness can still change. */
export function target(track: Track, at = position, plays = playing): number {
  if (track.spec.method !== "neat") return END;
  return Math.ceil(at + (plays ? speed(track.rounds) / 10 : 0));
}

async function pump(): Promise<void> {
  const current = show.peek();
  if (!current || pumping === current) return;
  pumping = current;
  try {
    while (!held && show.peek() === current) {
      const behind = current.tracks.filter((track) => !track.done && track.reached < target(track));
      if (behind.length === 0) break;
      await Promise.all(behind.map((track) => track.advance(target(track))));
      if (!playing) refresh();
    }
  } catch (error) {
    if (show.peek() === current) failure.value = { error: error as Error };
  }
  if (pumping === current) pumping = null;
}

/** Puts the wanted round on the board, or the latest that there is. */
export function refresh(): void {
  const current = show.peek();
  if (!current) {
    status.value = IDLE;
    return;
  }
  const { tracks, board } = current;
  const reached = least(tracks, (track) => track.reached);
  const at = Math.min(position, reached);
  const frames = tracks.flatMap((track) => track.at(at) ?? []);
  const round = frames.length === tracks.length ? (frames[0]?.round ?? null) : null;
  const finished = tracks.every((track) => track.done) && at === reached;
  const waiting = !held && !finished && (position > reached || (playing && position === reached));
  batch(() => {
    const share = reducedMotion.matches || Math.floor(at) !== round ? 0 : at % 1;
    const key = [current, share, ...frames.map((frame) => frame.snapshot)];
    if (round !== null && key.some((part, index) => part !== onBoard[index])) {
      board.show(
        frames.map((frame) => frame.snapshot),
        frames.map((frame) => frame.next),
        share,
      );
      onBoard = key;
    }
    const rounds = least(tracks, (track) => track.rounds);
    status.value = {
      round,
      rounds,
      finished,
      waiting,
      moving: playing || waiting,
      share: least(tracks, (track) => track.share),
    };
  });
}

function tick(now: number): void {
  const tracks = show.peek()?.tracks;
  if (!playing || !tracks) {
    lastTick = undefined;
    return;
  }
  const [reached, rounds] = [least(tracks, (track) => track.reached), least(tracks, (track) => track.rounds)];
  const elapsed = Math.max(0, now - (lastTick ?? now)) / 1000;
  position = Math.max(position, Math.min(position + elapsed * speed(rounds), reached));
  if (position >= rounds && tracks.every((track) => track.done)) [position, playing] = [END, false];
  lastTick = now;
  refresh();
  void pump();
  requestAnimationFrame(tick);
}

/** Goes to a round, and plays from there or waits there. */
export function seek(round: number, play = false): void {
  [position, playing, held] = [round, play && round !== END, false];
  if (playing && lastTick === undefined) {
    lastTick = performance.now();
    requestAnimationFrame(tick);
  }
  refresh();
  void pump();
}

export function pause(): void {
  const { round, finished } = status.peek();
  [position, playing, held] = [finished ? END : (round ?? 0), false, true];
  refresh();
}

export function togglePlay(): void {
  const { round, moving, finished } = status.peek();
  if (moving) pause();
  else seek(finished ? 0 : (round ?? 0), true);
}

export function step(direction: 1 | -1): void {
  const { round, rounds } = status.peek();
  const next = show.peek()?.tracks[0]?.neighbour(round ?? -1, direction) ?? 0;
  seek(round !== null && next >= rounds ? END : next);
}

/** Where the player is, so that a retrained run can carry on from there. */
export function place(): { round: number; play: boolean } {
  return { round: status.peek().finished ? END : position, play: playing };
}
