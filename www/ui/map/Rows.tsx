/** The rows of the selected units, or those that a search finds, each with its unit. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted } from "../../wasm/core.js";
import { useMade } from "../parts/hooks.js";
import { Card, Grid } from "../parts/layout.js";
import { opened } from "../state/change.js";
import { selected } from "../state/pointing.js";
import { report, track } from "../state/report.js";

const MOST_ROWS = 100;
const MOST_COLUMNS = 40;

export function Rows(): JSX.Element {
  const search = useSignal("");
  const [run, units, text, known] = [
    report.value && track.value?.run,
    selected.value,
    search.value.trim(),
    report.value,
  ];
  useEffect(() => {
    search.value = "";
  }, [opened.value]);
  // A selection that the search did not make ends the search.
  const marked = useRef(units);
  useEffect(() => {
    if (units !== marked.current) search.value = "";
  }, [units]);

  const { value: found } = useMade(async () => {
    if (!run || (!text && units.length === 0)) return undefined;
    const all = text ? await run.table.find(text, MOST_ROWS) : await run.rowsOf(units);
    const rows = [...all.slice(0, MOST_ROWS)];
    const [typed, places] = await Promise.all([run.table.rows(rows), run.unitsOf(rows)]);
    if (text && text === search.peek().trim()) {
      marked.current = [...new Set(places.filter((unit) => unit !== null))];
      selected.value = marked.current;
    }
    return { rows: typed, places, total: all.length };
  }, [run, text || units]);

  const tools = (
    <div class="row">
      {units.length > 0 && (
        <button type="button" onClick={() => ([selected.value, search.value] = [[], ""])}>
          Clear the selection
        </button>
      )}
      <input
        type="search"
        aria-label="Find a row"
        placeholder="Find a row by any cell"
        value={search}
        onInput={({ currentTarget }) => (search.value = currentTarget.value)}
      />
    </div>
  );
  if (!found || !known) {
    return (
      <Card title="Rows" tools={tools}>
        <p class="hint">
          {known
            ? "Click or drag over units in any picture to list their rows, or search for a row to mark its unit."
            : "Rows can be listed when training ends."}
        </p>
      </Card>
    );
  }
  const segment = (unit?: number | null): string | undefined =>
    known.groups[known.map?.segments[unit ?? -1] ?? -1]?.name;
  const cells = found.rows.map(({ fileRow, cells }, index) => [
    fileRow,
    found.places[index] ?? "none",
    segment(found.places[index]) ?? "unassigned",
    ...cells.slice(0, MOST_COLUMNS),
  ]);
  const count =
    text && found.total === MOST_ROWS ? `The first ${MOST_ROWS} rows` : counted(found.total, "row");
  const title = `${count} ${text ? "found" : `in ${counted(units.length, "unit")}`}${found.total > MOST_ROWS ? `; the first ${MOST_ROWS} are shown` : ""}`;
  return (
    <Card title="Rows" tools={tools}>
      <Grid
        class="tall"
        title={title}
        columns={[
          "Row in file",
          "Unit",
          "Segment",
          ...known.columns.slice(0, MOST_COLUMNS).map(({ name }) => name),
        ]}
        rows={cells}
      />
    </Card>
  );
}
