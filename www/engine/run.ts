/** A training, advanced in slices so that pause and cancel answer at once. */
import type { Figure, Fitness, Look, Progress, Spec } from "../wasm/core.js";
import { type Bytes, json } from "./json.js";
import { Pool } from "./pool.js";
import { Result } from "./result.js";

/** The worker looks up from its work this often. */
export const SLICE_MS = 30;
const LAST_ROUND = 2 ** 32 - 1;

export interface Pacing {
  /** Stops the work at the end of the current slice. */
  signal?: AbortSignal;
  /** Gets the share of the work that is done. */
  onProgress?: (share: number) => void;
}

/** One round of a watched run, packed for the page's figures. */
export interface Frame {
  round: number;
  snapshot: Bytes;
}

export class Run extends Result {
  /** @internal */
  readonly pool: Pool = new Pool(this.services);

  /** Works for one slice, or until the epoch or generation `until` has ended. */
  async advance(until: number = LAST_ROUND): Promise<Progress & { frames: Frame[] }> {
    this.pool.check();
    const progress = await this.services.bridge.call(
      "advance",
      this.id,
      Math.min(until, LAST_ROUND),
      SLICE_MS,
    );
    if (progress.done) this.pool.close();
    return progress;
  }

  /** Stops the run's helpers, and gives back its memory. */
  override close(): void {
    this.pool.close();
    super.close();
  }

  /** Works to the end. After an abort, a later call goes on from where it stopped. */
  async finish({ signal, onProgress }: Pacing = {}): Promise<this> {
    for (;;) {
      signal?.throwIfAborted();
      const { share, done } = await this.advance();
      onProgress?.(share);
      if (done) return this;
    }
  }

  /** The settings with their defaults and any later changes. They replay the run exactly. */
  spec(): Promise<Spec> {
    return this.services.bridge.call("spec", this.id);
  }

  /** Scores the population by another fitness from now on. */
  changeFitness(fitness: Fitness): Promise<void> {
    return this.services.bridge.call("changeFitness", this.id, json(fitness));
  }

  /** Groups a trained map's units anew, without training again. */
  regroup(segments: Spec["segments"]): Promise<void> {
    return this.services.bridge.call("regroup", this.id, json({ segments }));
  }

  /** Names the clusters, in order, for the report, the rows, the figures and the model. */
  rename(names: string[]): Promise<void> {
    return this.services.bridge.call("rename", this.id, names.map(String));
  }

  /** The round that has just ended, packed for the page's figures. */
  snapshot(): Promise<Bytes> {
    return this.services.bridge.call("snapshot", this.id);
  }

  /** A figure as an SVG document. Curves need a run that was watched. */
  svg(figure: Figure, look: Look = {}): Promise<string> {
    return this.services.bridge.call("svg", this.id, json(figure), json(look));
  }

  /** A figure as a PNG file, with two pixels for each of the look's. */
  async png(figure: Figure, look: Look = {}): Promise<Bytes> {
    return this.services.host.png(await this.svg(figure, look));
  }
}
