/** Choosing the data. */
import type { JSX } from "preact";
import { counted } from "../../wasm/core.js";
import { useMade } from "../parts/hooks.js";
import { blankBoard } from "../parts/Live.js";
import { Picture } from "../parts/Picture.js";
import { SAMPLES, thumbnailText } from "../samples.js";
import { Board } from "../state/board.js";
import { load, opened, reviewColumns } from "../state/change.js";
import { openPad } from "../state/drawing.js";
import { openDialog } from "../state/look.js";
import { engine } from "../state/session.js";
import { setup } from "../state/setup.js";

const THUMBNAILS = 6;

export function SampleButton({ name, credited }: { name: string; credited?: boolean }): JSX.Element {
  const { value: board } = useMade(
    async (own) => {
      const table = await engine().openPlain(await thumbnailText(name), { name });
      return own(new Board(await table.scene({}).finally(() => table.close())));
    },
    [name],
  );
  const { source } = setup.value;
  const choose = (): void => {
    openDialog(null);
    load({ kind: "sample", name });
  };
  return (
    <button
      type="button"
      class="sample"
      aria-label={SAMPLES[name]?.title}
      aria-pressed={source.kind === "sample" && source.name === name}
      onClick={choose}
    >
      <Picture board={board ?? blankBoard()} figure={{ kind: "points" }} size="thumb" caption={false} />
      <span>{SAMPLES[name]?.title}</span>
      {credited && <small>{SAMPLES[name]?.credit}</small>}
    </button>
  );
}

/** The page's one file input is in its header. */
export function chooseFile(): void {
  document.querySelector<HTMLInputElement>("input[type=file]")?.click();
}

function Understood(): JSX.Element | null {
  if (!opened.value) return null;
  const { source, preview } = opened.value;
  if (source.kind === "sample") return <p class="hint">Data: {SAMPLES[source.name]?.credit}</p>;
  if (source.kind !== "file") return null;
  const features = preview.columns.filter((column) => column.role === "feature").length;
  const notes = preview.notes.length + preview.columns.reduce((sum, column) => sum + column.notes.length, 0);
  return (
    <button type="button" onClick={reviewColumns}>
      Columns: {counted(features, "feature")}
      {notes > 0 && `, ${counted(notes, "note")}`}
    </button>
  );
}

export function DataPanel(): JSX.Element {
  return (
    <section class="stack data" aria-label="Data">
      <header>
        <h2>Data</h2>
        <button type="button" class="link" onClick={() => openDialog("gallery")}>
          All samples
        </button>
      </header>
      <div class="thumbnails">
        {Object.keys(SAMPLES)
          .slice(0, THUMBNAILS)
          .map((name) => (
            <SampleButton key={name} name={name} />
          ))}
      </div>
      <div class="sources">
        <button type="button" class="main" onClick={chooseFile}>
          Open a file
        </button>
        <button type="button" onClick={() => openDialog("paste")}>
          Paste cells
        </button>
        <button type="button" aria-pressed={setup.value.source.kind === "points"} onClick={() => openPad()}>
          Draw points
        </button>
      </div>
      <Understood />
    </section>
  );
}
