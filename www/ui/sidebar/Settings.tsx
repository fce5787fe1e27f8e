/** The settings of the learner that is shown. A change retrains at once. */
import type { JSX } from "preact";
import type { Spec } from "../../engine/index.js";
import { freshSeed, type Weights } from "../../wasm/core.js";
import { chooseFitness, currentFitness } from "../evolve/fitness.js";
import { Choice, Entry, IconButton, Slider, Toggle, typedNumber } from "../parts/controls.js";
import { change, fromTheStart, set } from "../state/change.js";
import { show } from "../state/player.js";
import { learner, setup, shown } from "../state/setup.js";

const SIGMAS = [0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5];
const ALPHAS = [1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 7, 10];
const CLUSTERS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const MODE_HINTS = {
  standard: "One output for each cluster.",
  paper: "As published: the outputs spell the cluster's number in binary.",
  shapes: "Rewards clusters that hang together, however they bend.",
};

/** Text that Rust refuses in its own words, if it is not what `parse` expects. */
const orRefused = <Value,>(text: string, value: Value | undefined): Value | undefined =>
  text === "" ? undefined : (value ?? (text as Value));

function Count({
  name,
  label,
  hint,
}: {
  name: "population" | "generations" | "seed";
  label: string;
  hint?: string;
}): JSX.Element {
  const enter = (text: string): void => {
    const count = typedNumber(text.replace(/[,. ](?=\d{3}\b)/g, ""));
    // A shorter run ends before some changes of fitness.
    const isReached = (generation: number): boolean =>
      name !== "generations" || !(generation > Number(count));
    const fitnessChanges = shown.value.fitnessChanges?.filter(({ generation }) => isReached(generation));
    set({ [name]: count, fitnessChanges });
  };
  const dice = name === "seed" && (
    <IconButton
      icon="dice"
      label="A new seed"
      onClick={() => set({ seed: freshSeed() }, fromTheStart())}
      quiet
    />
  );
  return (
    <Entry
      numeric
      label={label}
      hint={hint}
      value={String(shown.value[name])}
      onChange={enter}
      after={dice}
    />
  );
}

function Shared(): JSX.Element {
  const { scale, holdOut } = shown.value;
  const scales = { zscore: "Z-score", robust: "Robust", range: "Range", none: "None" };
  return (
    <>
      <Choice
        label="Scaling"
        hint="Puts the columns on an equal footing."
        value={scale}
        options={scales}
        onChange={(scale) => set({ scale })}
      />
      <Slider
        label="Held-out share"
        hint="Rows kept aside, to test on."
        value={holdOut}
        stops={[0, 0.1, 0.2, 0.33, 0.5]}
        onChange={(holdOut) => set({ holdOut })}
      />
      <Count name="seed" label="Seed" hint="Decides every random choice." />
    </>
  );
}

function MapSettings(): JSX.Element {
  const { compare, settings } = setup.value;
  const spec = shown.value;
  const method = compare ? "all" : settings.method === "som" ? "som" : "ddr";
  const chooseMethod = (chosen: typeof method): void =>
    change({
      compare: chosen === "all",
      settings: { ...settings, method: chosen === "all" ? undefined : chosen },
    });
  const setGrid = (text: string): void => {
    const sides = /^(\d+)\s*[x×*, ]\s*(\d+)$/i.exec(text);
    set({
      grid: orRefused<[number, number]>(text, sides ? [Number(sides[1]), Number(sides[2])] : undefined),
    });
  };
  const setEpochs = (text: string): void =>
    set({
      epochs: orRefused<Spec["epochs"]>(text.toLowerCase(), /^\d+$/.test(text) ? Number(text) : undefined),
    });
  const usedGrid = show.value?.board.glances.value[0]?.grid?.join("x");
  return (
    <>
      <Choice
        label="Show"
        value={method}
        options={{ all: "All three", ddr: "DDR-SOM", som: "SOM" }}
        onChange={chooseMethod}
      />
      {method !== "som" && (
        <Slider
          label="σ (sigma)"
          hint="Low values split links sharply into taut and slack."
          value={spec.sigma}
          stops={SIGMAS}
          onChange={(sigma) => set({ sigma })}
        />
      )}
      {method !== "ddr" && (
        <Slider
          label="α (alpha)"
          hint="How slack every link of SOM(α) is."
          value={spec.alpha}
          stops={ALPHAS}
          onChange={(alpha) => set({ alpha })}
        />
      )}
      <details>
        <summary>More</summary>
        <Entry
          label="Grid"
          hint="Rows x columns of units. Blank suits the data."
          value={spec.grid?.join?.("x") ?? ""}
          placeholder={usedGrid}
          onChange={setGrid}
        />
        <Entry
          label="Epochs"
          hint="Passes over the rows, or “toolbox”."
          value={String(spec.epochs ?? "")}
          placeholder="auto"
          onChange={setEpochs}
        />
        <Toggle
          label="Polish"
          hint="Mends tears after training, and checks that on held-out rows."
          value={spec.polish}
          onChange={(polish) => set({ polish })}
        />
        <Choice
          label="Lattice"
          value={spec.lattice}
          options={{ hexagonal: "Hexagonal", square: "Square" }}
          onChange={(lattice) => set({ lattice })}
        />
        <Toggle
          label="Torus"
          hint="The map wraps round, and has no edge."
          value={spec.torus}
          onChange={(torus) => set({ torus })}
        />
        <Choice
          label="Start"
          value={spec.start}
          options={{ axes: "Principal axes", random: "Random" }}
          onChange={(start) => set({ start })}
        />
        <Choice
          label="Update"
          hint="After all rows, or after each."
          value={spec.update}
          options={{ batch: "Batch", online: "Online" }}
          onChange={(update) => set({ update })}
        />
        {method !== "ddr" && (
          <Choice
            label="SOM distance"
            value={spec.distance}
            options={{ hops: "Hops", euclidean: "Straight line" }}
            onChange={(distance) => set({ distance })}
          />
        )}
        <Shared />
      </details>
    </>
  );
}

function EvolveSettings(): JSX.Element {
  const { k, mode, refine, weights, fitness, fitnessChanges } = shown.value;
  const fitnesses = {
    variance: "Variance",
    ch: "CH (the paper's)",
    sdbw: "S_Dbw",
    silhouette: "Silhouette",
  };
  const usesCh = [fitness, ...(fitnessChanges ?? []).map((change) => change.fitness)].includes("ch");
  const weight = (name: keyof Weights, label: string): JSX.Element => (
    <Entry
      numeric
      label={label}
      value={String(weights?.[name])}
      onChange={(text) => set({ weights: { ...weights, [name]: typedNumber(text) } as Weights })}
    />
  );
  const chooseMode = (mode: Spec["mode"]): void =>
    set(
      {
        mode,
        fitness: undefined,
        fitnessChanges: undefined,
        refine: mode !== "paper" && refine ? true : undefined,
      },
      fromTheStart(),
    );
  return (
    <>
      <Slider label="Clusters (K)" value={k} stops={CLUSTERS} onChange={(k) => set({ k })} />
      <Choice
        label="Mode"
        hint={MODE_HINTS[mode ?? "standard"]}
        value={mode}
        options={{ standard: "Standard", paper: "Paper", shapes: "Shapes" }}
        onChange={chooseMode}
      />
      <Choice
        label="Fitness"
        hint="What counts as good. You can change it while evolution runs."
        value={currentFitness()}
        options={fitnesses}
        onChange={chooseFitness}
      />
      {mode !== "paper" && (
        <Toggle
          label="Refine"
          hint="k-means helps, by teaching two genomes in each generation."
          value={refine}
          onChange={(refine) => set({ refine })}
        />
      )}
      <details>
        <summary>More</summary>
        <Count name="population" label="Population" />
        <Count name="generations" label="Generations" />
        {usesCh && [
          weight("ch", "Weight of CH"),
          weight("k", "Cost of a lost cluster"),
          weight("n", "Cost of unequal sizes"),
        ]}
        <Shared />
      </details>
    </>
  );
}

export function Settings(): JSX.Element | null {
  if (!learner.value) return null;
  return (
    <section class="stack settings" aria-label="Settings">
      <h2>Settings</h2>
      {learner.value === "map" ? <MapSettings /> : <EvolveSettings />}
    </section>
  );
}
