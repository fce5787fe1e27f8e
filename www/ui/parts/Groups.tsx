/** Clusters or segments: their names, sizes and profiles, and how they meet the label column. */
import type { JSX } from "preact";
import type { Report } from "../../engine/index.js";
import { counted, hundredths, percent, short } from "../../wasm/core.js";
import { show } from "../state/player.js";
import { panel, rename } from "../state/report.js";
import { TextInput } from "./controls.js";
import { Grid } from "./layout.js";

export function Groups({ report }: { report: Report }): JSX.Element {
  const colours = show.value?.board.stage?.colours(panel.value) ?? [];
  const total = report.groups.reduce((sum, group) => sum + group.size, 0);
  return (
    <ul class="groups">
      {report.groups.map(({ name, size, description, traits }, index) => (
        <li key={index} style={{ borderColor: colours[index] }}>
          <div class="row">
            <TextInput
              aria-label={`Name of group ${index}`}
              value={name}
              onChange={(text) => rename(index, text)}
            />
            <span class="size">
              {counted(size, "row")} · {percent(size / total)}
            </span>
          </div>
          {traits.length === 0 ? (
            <p class="hint">{description}</p>
          ) : (
            <details>
              <summary>{description}</summary>
              <Grid
                hideTitle
                title={`Profile of ${name}`}
                columns={["Column", "Mean here", "All rows"]}
                rows={traits.map((trait) => [trait.feature, short(trait.mean), short(trait.overall)])}
              />
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}

export function CrossTable({ report }: { report: Report }): JSX.Element | null {
  const { crossTable, groups, ari } = report;
  if (!crossTable) return null;
  const rows = crossTable.counts.map((counts, index) => [
    groups[index]?.name,
    ...counts.map((count) => (count ? count.toLocaleString("en") : "·")),
  ]);
  return (
    <Grid
      title={`Against ${crossTable.column}: adjusted Rand index ${hundredths(ari ?? 0)}`}
      columns={["Group", ...crossTable.classes]}
      rows={rows}
    />
  );
}

export function Remarks({ report }: { report: Report }): JSX.Element {
  return (
    <ul class="remarks">
      {report.remarks.map((remark) => (
        <li key={remark}>{remark}</li>
      ))}
    </ul>
  );
}
