/** One panel's run, with the rounds that it has passed. */
import type { Run, Spec, Table } from "../../engine/index.js";
import { type Bytes, json } from "../../engine/json.js";

/** Past this, the timeline keeps only every second frame, then every fourth, and so on. */
const MOST_BYTES = 32 * 2 ** 20;

export class Track {
  /** The last round that has ended. */
  reached = -1;
  rounds = 0;
  share = 0;
  done = false;
  readonly started = performance.now();
  #frames: { round: number; snapshot: Bytes }[] = [];
  #stride = 1;
  #failed = false;

  constructor(
    readonly run: Run,
    public spec: Spec,
  ) {}

  /** Whether it serves for a spec, as it is or after `regroup`. */
  fits(table: Table, spec: Spec): boolean {
    const segments = this.done ? this.spec.segments : spec.segments;
    return !this.#failed && table === this.run.table && json({ ...spec, segments }) === json(this.spec);
  }

  /** Works for one slice towards a round. */
  async advance(until: number): Promise<void> {
    const { frames, round, rounds, share, done } = await this.run.advance(until).catch((error) => {
      this.#failed = true;
      throw error;
    });
    Object.assign(this, { reached: round ?? -1, rounds, share, done });
    this.#frames.push(...frames);
    while (
      this.#frames.length > 2 &&
      this.#frames.reduce((sum, { snapshot }) => sum + snapshot.length, 0) > MOST_BYTES
    ) {
      this.#stride *= 2;
      this.#frames = this.#frames.filter(
        (frame, index, all) => frame.round % this.#stride === 0 || index === all.length - 1,
      );
    }
  }

  /** The latest frame up to a round, and the one after it. */
  at(round: number): { round: number; snapshot: Bytes; next?: Bytes } | undefined {
    const index = this.#frames.findLastIndex((frame) => frame.round <= round);
    const [frame, after] = [this.#frames[index], this.#frames[index + 1]];
    return frame && { ...frame, next: after?.round === frame.round + 1 ? after.snapshot : undefined };
  }

  /** The kept round before or after another; past the kept ones, simply the next. */
  neighbour(round: number, direction: 1 | -1): number {
    const rounds = this.#frames.map((frame) => frame.round);
    return direction > 0
      ? (rounds.find((kept) => kept > round) ?? round + 1)
      : (rounds.findLast((kept) => kept < round) ?? 0);
  }

  async regroup(spec: Spec): Promise<void> {
    if (spec.segments === this.spec.segments) return;
    await this.run.regroup(spec.segments);
    this.spec = spec;
    await this.#renewLastFrame();
  }

  async rename(names: string[]): Promise<void> {
    await this.run.rename(names);
    await this.#renewLastFrame();
  }

  async #renewLastFrame(): Promise<void> {
    this.#frames.splice(-1, 1, { round: this.reached, snapshot: await this.run.snapshot() });
  }
}
