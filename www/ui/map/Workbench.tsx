/** Reading one map: its segments, its pictures, its planes and its rows. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Segmented } from "../parts/controls.js";
import { CrossTable, Groups, Remarks } from "../parts/Groups.js";
import { Live } from "../parts/Live.js";
import { Card } from "../parts/layout.js";
import { opened, set } from "../state/change.js";
import { END, show } from "../state/player.js";
import { pointed, selected } from "../state/pointing.js";
import { chosenPanel, panel, report } from "../state/report.js";
import { setup, shown } from "../state/setup.js";
import { headings } from "./Panels.js";
import { Rows } from "./Rows.js";

const MOST_ON_SLIDER = 12;
/** Planes are added this many at a time, and each is drawn as it comes into view. */
const PLANES_AT_ONCE = 60;

function Segments(): JSX.Element {
  const rule = shown.value.segments;
  const count = typeof rule === "number" ? rule : (report.value?.groups.length ?? 1);
  const choose = (segments: typeof rule): void => set({ segments }, { round: END, play: false });
  const tools = (
    <div class="row">
      <Segmented
        label="How segments are found"
        value={rule}
        onChange={choose}
        options={[
          ["auto", "Automatic"],
          ["gaps", "Only at gaps"],
        ]}
      />
      <label class="count">
        Count
        <input
          type="range"
          min={1}
          max={Math.max(MOST_ON_SLIDER, count)}
          value={count}
          onInput={({ currentTarget }) => choose(currentTarget.valueAsNumber)}
        />
        <span>{report.value || typeof rule === "number" ? count : "–"}</span>
      </label>
    </div>
  );
  return (
    <Card title="Segments" tools={tools}>
      <div class="columns two">
        <Live
          figure={{ kind: "segments", panel: panel.value }}
          size="large"
          caption="Each unit's segment"
          focusable
        />
        {report.value && (
          <div class="stack">
            <Groups report={report.value} />
            <CrossTable report={report.value} />
          </div>
        )}
      </div>
      {report.value && <Remarks report={report.value} />}
    </Card>
  );
}

function Kernel(): JSX.Element {
  const [rows = 0, cols = 0] = show.value?.board.glances.value[panel.value]?.grid ?? [];
  const middle = Math.floor(cols / 2) * rows + Math.floor(rows / 2);
  return (
    <Live
      figure={{
        kind: "kernel",
        panel: panel.value,
        units: [pointed.value?.index ?? selected.value[0] ?? middle],
      }}
    />
  );
}

/** The paths between the selected units, in words, if there are two. */
export function pathSentence(): string | undefined {
  const board = show.value?.board;
  const [from = 0, to = 0] = selected.value.length === 2 ? selected.value : [];
  return board?.glances.value[panel.value] && board.stage?.paths(panel.value, from, to)?.sentence;
}

function Links(): JSX.Element {
  const units = selected.value.length === 2 ? selected.value : [];
  return (
    <div>
      <Live figure={{ kind: "links", panel: panel.value, units }} focusable />
      <p class="hint" data-testid="paths">
        {pathSentence() ?? "Click two units to compare the paths between them."}
      </p>
    </div>
  );
}

function Planes(): JSX.Element {
  const search = useSignal("");
  const most = useSignal(PLANES_AT_ONCE);
  const features = show.value?.board.features ?? [];
  const columns = [...features.keys()].filter((column) =>
    features[column]?.toLowerCase().includes(search.value.toLowerCase()),
  );
  const field = (
    <input
      type="search"
      aria-label="Find a column"
      placeholder="Find a column"
      value={search}
      onInput={({ currentTarget }) => (search.value = currentTarget.value)}
    />
  );
  return (
    <Card title="Each column across the map" tools={field}>
      <div class="planes">
        {columns.slice(0, most.value).map((column) => (
          <Live
            key={column}
            figure={{ kind: "plane", panel: panel.value, column }}
            caption={features[column]}
            size="small"
          />
        ))}
      </div>
      {columns.length === 0 && <p class="hint">No column has that in its name.</p>}
      {columns.length > most.value && (
        <button type="button" onClick={() => (most.value += PLANES_AT_ONCE)}>
          Show more of the {columns.length} columns
        </button>
      )}
    </Card>
  );
}

export function Workbench(): JSX.Element | null {
  if (!show.value) return null;
  const { compare } = setup.value;
  const labelled = opened.value?.preview.columns.some((column) => column.role === "label");
  const options = headings(compare, shown.value).map(({ title }, index): [number, string] => [index, title]);
  return (
    <div class="workbench stack">
      {compare && (
        <div class="row">
          <h2>Read the map</h2>
          <Segmented
            label="The map to read"
            value={panel.value}
            onChange={(index) => (chosenPanel.value = index)}
            options={options}
          />
        </div>
      )}
      <Segments />
      <Planes />
      <Card title="Units and links">
        <div class="columns three">
          <Live figure={{ kind: "hits", panel: panel.value }} />
          <Links />
          <Kernel />
          <Live figure={{ kind: "glyphs", panel: panel.value }} size="large" />
          {labelled && (
            <Live
              figure={{ kind: "labels", panel: panel.value }}
              caption="Shares of the label in each unit"
            />
          )}
        </div>
      </Card>
      <Rows />
    </div>
  );
}
