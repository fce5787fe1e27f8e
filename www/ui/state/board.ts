/** Snapshots that are ready to draw, with signals that say when they change. */
import { signal } from "@preact/signals";
import type { Bytes } from "../../engine/json.js";
import { type Moment, showOn } from "../../engine/painter.js";
import { type Glance, Stage } from "../../wasm/core.js";

export class Board {
  /** Each panel's numbers. This changes with each round. */
  readonly glances = signal<Glance[]>([]);
  /** This changes between rounds too, as prototypes glide. */
  readonly motion = signal(0);
  readonly features: string[];
  #stage?: Stage;
  /** What the stage was last shown, for the painter's copy of it. */
  moment?: Moment;

  constructor(
    readonly scene?: Bytes,
    readonly panels = 0,
  ) {
    this.#stage = new Stage(scene, panels);
    this.features = this.#stage.features();
  }

  /** None once the board is closed. */
  get stage(): Stage | undefined {
    return this.#stage;
  }

  /** Shows one snapshot in each panel, a `share` of the way to the `next`. */
  show(snapshots: Bytes[], next: (Bytes | undefined)[] = [], share = 0): void {
    const stage = this.#stage;
    if (!stage) return;
    const before = this.moment?.snapshots;
    this.moment = { snapshots, next: share > 0 ? next : [], share };
    const glances = showOn(stage, this.moment);
    // Figures that do not glide are drawn again when motion stops, so that all of them agree.
    if (share === 0 || snapshots.some((snapshot, panel) => snapshot !== before?.[panel]))
      this.glances.value = glances;
    this.motion.value++;
  }

  close(): void {
    this.#stage?.free();
    this.#stage = undefined;
  }
}
