/** The lessons. A browser test checks each one's claim against its run. */
import type { Spec } from "../../engine/index.js";

export interface Lesson {
  name: string;
  title: string;
  learner: "map" | "evolve";
  sample: string;
  compare: boolean;
  settings: Spec;
  text: string;
  attempt: { label: string; outcome: string; sample?: string; settings?: Spec };
}

export const LESSONS: Lesson[] = [
  {
    name: "map",
    title: "What a map is",
    learner: "map",
    sample: "wingnut",
    compare: false,
    settings: { method: "som" },
    text: "A self-organizing map is a net of units. Each row pulls on its nearest unit, and more gently on that unit's neighbours. So the net spreads over the data in one piece: the rows' distance to their units (Qe) falls by more than half, and similar rows stay side by side.",
    attempt: {
      label: "Start from a random tangle",
      settings: { start: "random", epochs: 60 },
      outcome:
        "At first nearly every row lies at a tear (Te). Then the net sorts itself out, though a twist often stays.",
    },
  },
  {
    name: "stranded",
    title: "Why units are stranded",
    learner: "map",
    sample: "hepta",
    compare: false,
    settings: { method: "som" },
    text: "These rows lie in seven tight groups. The net's links are taut, so a unit between two groups is pulled both ways and stays in empty space, where it describes nothing. More than a third of the units end up unused: they are the orange rings.",
    attempt: {
      label: "Try data without wide gaps",
      sample: "twodiamonds",
      outcome: "With hardly any empty space to cross, far fewer units are stranded.",
    },
  },
  {
    name: "tears",
    title: "Relaxing everything tears the map",
    learner: "map",
    sample: "tetra",
    compare: true,
    settings: { alpha: 3 },
    text: "Why not slacken every link? The middle map does, with α = 3. Its units come much closer to the rows, so Qe halves. But neighbours no longer hold together: Te rises several times over, and nearness on the map stops meaning much.",
    attempt: {
      label: "Slacken more: α = 10",
      settings: { alpha: 10 },
      outcome: "Now the units all but ignore each other, as in k-means, and the map tears even more.",
    },
  },
  {
    name: "ddr",
    title: "Letting the data choose",
    learner: "map",
    sample: "tetra",
    compare: true,
    settings: { alpha: 2 },
    text: "DDR-SOM counts the rows that lie between each pair of linked units. Busy links stay taut, and idle ones go slack, thin and pale. It fits the rows better than the plain SOM and strands fewer units, with far fewer tears than the map that slackens everything.",
    attempt: {
      label: "Try it on wines",
      sample: "wine",
      outcome: "The same trade holds on real measurements. Press Explain to follow one epoch.",
    },
  },
  {
    name: "evolve",
    title: "Evolving a clusterer",
    learner: "evolve",
    sample: "blobs5",
    compare: true,
    settings: { k: 5 },
    text: "A hundred small networks each sort the rows into five clusters. Those with the tightest clusters breed, with mutations, and no label is ever used. The best network of the last generation scores as well as k-means, and it can sort rows that it has never seen.",
    attempt: {
      label: "Hold out a third of the rows",
      settings: { holdOut: 0.33 },
      outcome:
        "The table now also scores rows that took no part in evolution. The network sorts them just as well.",
    },
  },
  {
    name: "shapes",
    title: "Changing what “good” means",
    learner: "evolve",
    sample: "moons",
    compare: true,
    settings: { k: 2 },
    text: "Evolution delivers what its fitness asks for. Asked for tight, round clusters, it cuts straight across the two moons, just as k-means does. Its agreement with the true moons (ARI) stays far below 1.",
    attempt: {
      label: "Reward connected shapes",
      settings: { mode: "shapes" },
      outcome:
        "Now rows that are chained by near neighbours should stay together. The border bends, and the network finds the moons, which k-means cannot.",
    },
  },
];
