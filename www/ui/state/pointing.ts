/** What is pointed at, selected or turned. All pictures share it, which links them. */
import { batch, signal } from "@preact/signals";

export interface Pointed {
  /** A unit, or a node of the network. */
  index: number;
  panel: number;
  /** The plane that it was pointed at in. */
  column?: number;
  /** Where its tip goes in the window, until that scrolls. */
  place?: [x: number, y: number];
}

export type Tool = "dot" | "spray" | "erase";

export const pointed = signal<Pointed | null>(null);
export const selected = signal<number[]>([]);
export const turn = signal<[yaw: number, pitch: number]>([0, 0]);
export const tool = signal<Tool>("spray");

export function toggleSelected(unit: number): void {
  const units = selected.peek();
  selected.value = units.includes(unit) ? units.filter((other) => other !== unit) : [...units, unit];
}

export function clearPointing(): void {
  batch(() => {
    pointed.value = null;
    selected.value = [];
    turn.value = [0, 0];
  });
}
