/** The scores of NEAT-CLU and k-means. */
import type { JSX } from "preact";
import { counted, hundredths, short, type Verdict } from "../../wasm/core.js";
import { Grid } from "../parts/layout.js";
import { show } from "../state/player.js";
import { report } from "../state/report.js";

const COLUMNS = ["Method", "Clusters", "CH ↑", "Silhouette ↑", "S_Dbw ↓", "Davies-Bouldin ↓"];

function row(name: string, { scores, ari }: Verdict): string[] {
  const { clusters, calinskiHarabasz, silhouette, sDbw, daviesBouldin } = scores;
  const agreement = typeof ari === "number" ? [hundredths(ari)] : [];
  return [
    name,
    String(clusters),
    short(calinskiHarabasz),
    silhouette.toFixed(3),
    short(sDbw),
    short(daviesBouldin),
    ...agreement,
  ];
}

export function Scores(): JSX.Element | null {
  const glance = show.value?.board.glances.value[0];
  const [ours, theirs] = glance?.verdicts ?? [];
  if (!ours || !theirs) return null;
  const asked = show.value?.tracks[0]?.spec.k ?? 0;
  const held = report.value?.heldOut;
  const rows = [row("NEAT-CLU", ours), row("k-means", theirs)];
  if (held?.kmeans) {
    const on = `on ${counted(held.rows, "held-out row")}`;
    rows.push(row(`NEAT-CLU ${on}`, held.model), row(`k-means ${on}`, held.kmeans));
  }
  const notes = [
    ours.scores.clusters < asked &&
      `The network uses only ${ours.scores.clusters} of the ${asked} clusters asked for, so its CH cannot be compared with that of k-means.`,
    glance?.sampledRows &&
      `The table is large, so evolution runs on a seeded sample of ${counted(glance.sampledRows, "row")}. At the end, every row is labelled and scored.`,
  ];
  return (
    <div class="card">
      <Grid
        hideTitle
        title="Scores"
        columns={typeof ours.ari === "number" ? [...COLUMNS, "ARI to the label ↑"] : COLUMNS}
        rows={rows}
      />
      {notes.some(Boolean) && <p class="note">{notes.filter(Boolean).join(" ")}</p>}
    </div>
  );
}
