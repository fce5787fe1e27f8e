/** Changing the fitness, at the start or on the way. */
import type { Fitness } from "../../engine/index.js";
import { fromTheStart, set } from "../state/change.js";
import { show, status, target } from "../state/player.js";
import { complain } from "../state/session.js";
import { shown } from "../state/setup.js";

/** The fitness that the run ends with. */
export function currentFitness(): Fitness | undefined | null {
  return shown.value.fitnessChanges?.at(-1)?.fitness ?? shown.value.fitness;
}

export async function chooseFitness(fitness: Fitness): Promise<void> {
  const track = show.peek()?.tracks[0];
  const { round, moving, finished } = status.peek();
  // Just after the tab has changed, the run on the page is still a map.
  if (track?.spec.method !== "neat" || !round || finished)
    return set({ fitness, fitnessChanges: undefined }, fromTheStart());
  if (track.done || track.reached > (moving ? target(track, round + 1, true) : round)) {
    // The run is ahead of the page, so it is replayed up to here.
    const earlier = track.spec.fitnessChanges?.filter(({ generation }) => generation <= round) ?? [];
    return set({ fitnessChanges: [...earlier, { generation: round + 1, fitness }] });
  }
  try {
    await track.run.changeFitness(fitness);
    track.spec = await track.run.spec();
    set({ fitnessChanges: track.spec.fitnessChanges });
  } catch (error) {
    complain(error);
  }
}
