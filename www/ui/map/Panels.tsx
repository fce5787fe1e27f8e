/** One panel for each map: its net, its U-matrix and its errors. */
import type { JSX } from "preact";
import type { Spec } from "../../engine/index.js";
import { percent, short } from "../../wasm/core.js";
import { Live } from "../parts/Live.js";
import { show } from "../state/player.js";
import { setup, shown } from "../state/setup.js";

interface Heading {
  title: string;
  note: string;
}

export function headings(compare: boolean, { method, alpha = 1, sigma = 0, distance }: Spec): Heading[] {
  const plain = { title: distance === "euclidean" ? "Toolbox SOM" : "SOM", note: "all links taut" };
  const relaxed = { title: `SOM(α = ${short(alpha ?? 1)})`, note: "all links slack" };
  const ddr = { title: `DDR-SOM(σ = ${short(sigma ?? 0)})`, note: "the data decides" };
  if (compare) return [plain, relaxed, ddr];
  return [method !== "som" ? ddr : alpha === 1 ? plain : relaxed];
}

function Errors({ panel, compare }: { panel: number; compare: boolean }): JSX.Element {
  const board = show.value?.board;
  const quality = board?.glances.value[panel]?.quality;
  const ge = board?.stage?.generalError(panel, 0);
  const figures: [name: string, meaning: string, value: string | null | undefined, title: string][] = [
    ["Qe", "fit", quality && short(quality.qe), "Mean squared distance from a row to its best unit"],
    ["Te", "tears", quality && percent(quality.te), "Share of rows whose two best units are not linked"],
    ["Ne", "unused", quality && percent(quality.ne), "Share of units that win no row"],
    compare
      ? [
          "Ge",
          "vs SOM",
          ge === undefined ? undefined : short(ge),
          "Te² × Ne × Qe, each as a ratio to the plain SOM. Below 1 is better; one run's value is noisy.",
        ]
      : [
          "Variance",
          "kept",
          quality && percent(quality.explainedVariance),
          "Share of the data's variance that the map keeps",
        ],
  ];
  return (
    <dl class="errors">
      {figures.map(([name, meaning, value, title]) => (
        <div key={name} title={title}>
          <dt>
            {name} <small>{meaning}</small>
          </dt>
          <dd data-testid={name}>{value ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Panels(): JSX.Element {
  const { compare } = setup.value;
  return (
    <div class={compare ? "panels three" : "panels"}>
      {headings(compare, shown.value).map(({ title, note }, panel) => (
        <section key={panel} class="card panel" aria-label={`${title}, ${note}`}>
          <header>
            <h2>{title}</h2>
            <span class="hint">{note}</span>
          </header>
          <Live figure={{ kind: "net", panel }} size="large" caption={false} glides />
          <Live
            figure={{ kind: "umatrix", panel }}
            size={compare ? "small" : "large"}
            caption="U-matrix: dark ridges are gaps"
            glides
            focusable
          />
          <Errors panel={panel} compare={compare} />
        </section>
      ))}
    </div>
  );
}
