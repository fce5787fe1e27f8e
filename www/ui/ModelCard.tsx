/** A saved model, applied to the data that is open. */
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../wasm/core.js";
import { SaveRows } from "./dialogs/Export.js";
import { IconButton } from "./parts/controls.js";
import { Remarks } from "./parts/Groups.js";
import { useMade } from "./parts/hooks.js";
import { Card, Grid } from "./parts/layout.js";
import { chooseFile } from "./sidebar/DataPanel.js";
import { opened, refused } from "./state/change.js";
import { openDialog } from "./state/look.js";
import { applied, engine, model } from "./state/session.js";

export function ModelCard(): JSX.Element | null {
  const saved = model.value;
  // A file that cannot be trained on, such as one of a single row, can still be labelled.
  const waiting = refused.value?.source;
  const { value, error } = useMade(
    async (own) => {
      if (!saved) return undefined;
      const table =
        waiting?.kind === "file"
          ? own(await engine().open(waiting.file, waiting.options))
          : opened.peek()?.table;
      const result = table && own(await table.apply(saved.text));
      return result && { result, report: await result.report({ brief: true }) };
    },
    [saved, opened.value, waiting],
  );
  useEffect(() => {
    applied.value = value?.result;
  }, [value]);
  if (!saved) return null;
  const labelled = value?.report.groups.reduce((sum, { size }) => sum + size, 0) ?? 0;
  return (
    <Card
      title={`Model: ${saved.name}`}
      class="model"
      tools={<IconButton icon="close" label="Close the model" onClick={() => (model.value = null)} quiet />}
    >
      {value ? (
        <>
          <Grid
            title={`It labels ${counted(labelled, "row")} of ${value.result.table.name} like this`}
            columns={["Cluster", "Rows", "Profile"]}
            rows={value.report.groups.map(({ name, size, description }) => [
              name,
              size.toLocaleString("en"),
              description,
            ])}
          />
          <Remarks report={value.report} />
        </>
      ) : (
        <p>{error ? error.message : "Open a file for it to label."}</p>
      )}
      <div class="row">
        {error && waiting && (
          <button type="button" onClick={() => openDialog("columns")}>
            Choose how to read it
          </button>
        )}
        {value && <SaveRows withResult={(job) => job(value.result)} />}
        <button type="button" class={value ? "" : "main"} onClick={chooseFile}>
          Open a file to label
        </button>
      </div>
    </Card>
  );
}
