/** Saving labelled rows, a model or a figure. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { pngOf } from "../../engine/browser-host.js";
import type { Result } from "../../engine/index.js";
import { json } from "../../engine/json.js";
import { specFor } from "../../wasm/core.js";
import { headings } from "../map/Panels.js";
import { Choice, Segmented } from "../parts/controls.js";
import { Dialog } from "../parts/layout.js";
import { pictures, pictureToSave } from "../parts/Picture.js";
import { opened } from "../state/change.js";
import { download } from "../state/files.js";
import { END, finished, seek } from "../state/player.js";
import { chosenPanel, panel, track } from "../state/report.js";
import { applied, complain, model } from "../state/session.js";
import { learner, setup, shown } from "../state/setup.js";

const PNG_SCALE = 3;

/** A button that shows when its job takes a while. */
function Save({ label, job }: { label: string; job(): Promise<void> }): JSX.Element {
  const busy = useSignal(false);
  const run = async (): Promise<void> => {
    if (busy.value) return;
    busy.value = true;
    await job().catch(complain);
    busy.value = false;
  };
  return (
    <button type="button" aria-busy={busy.value} onClick={run}>
      {label}
    </button>
  );
}

type WithResult = (job: (result: Result) => Promise<void>) => Promise<void>;

export function SaveRows({ withResult }: { withResult: WithResult }): JSX.Element {
  const save = (format: "csv" | "xlsx") => (): Promise<void> =>
    withResult(async (result) =>
      download(await result.export(format), result.table.name, `labelled.${format}`),
    );
  return (
    <>
      <Save label="Rows as CSV" job={save("csv")} />
      <Save label="Rows as xlsx" job={save("xlsx")} />
    </>
  );
}

/** While a model is open, its labels are the ones that the user means. */
function ModelResults({ name }: { name: string }): JSX.Element {
  const result = applied.value;
  return (
    <>
      <p class="hint">
        {result ? `The rows get their clusters from ${name}.` : `${name} has labelled no rows.`} Close it to
        export what is trained here.
      </p>
      <div class="row">{result && <SaveRows withResult={(job) => job(result)} />}</div>
    </>
  );
}

function Results(): JSX.Element {
  const kmeans = useSignal(false);
  const current = track.value;
  if (!current)
    return <p class="hint">Open some data in the Map or Evolve tab to export its rows and model.</p>;
  const withResult: WithResult = async (job) => {
    if (!kmeans.value) return job(current.run);
    const run = await current.run.table.train(specFor(json(current.spec), json("kmeans")));
    await job(run).finally(() => run.close());
  };
  const maps = headings(setup.value.compare, shown.value).map(({ title }, index): [number, string] => [
    index,
    title,
  ]);
  return (
    <>
      {learner.value === "evolve" ? (
        <Segmented
          label="The result to export"
          value={kmeans.value}
          onChange={(on) => (kmeans.value = on)}
          options={[
            [false, "NEAT-CLU"],
            [true, "k-means"],
          ]}
        />
      ) : (
        maps.length > 1 && (
          <Segmented
            label="The result to export"
            value={panel.value}
            onChange={(index) => (chosenPanel.value = index)}
            options={maps}
          />
        )
      )}
      <p class="hint">
        Every row as you typed it, with its cluster. For a spreadsheet, xlsx is best: in CSV, text that looks
        like a formula gets an apostrophe. To label new rows later, save the model and open it here like any
        other file.
      </p>
      <div class="row">
        {finished.value ? (
          <>
            <SaveRows withResult={withResult} />
            <Save
              label="Model"
              job={() =>
                withResult(async (result) => download(await result.model(), result.table.name, "model.json"))
              }
            />
          </>
        ) : (
          <button type="button" class="main" onClick={() => seek(END)}>
            Finish training first
          </button>
        )}
      </div>
    </>
  );
}

function Figures(): JSX.Element {
  const canvases = [...document.querySelectorAll("canvas")].filter((canvas) => pictures.get(canvas)?.());
  const index = Math.max(0, canvases.indexOf(pictureToSave.value as HTMLCanvasElement));
  const titles = canvases.map((canvas) => [
    canvas.closest(".three > .panel")?.querySelector("h2")?.textContent,
    pictures.get(canvas)?.()?.title,
  ]);
  const options = Object.fromEntries(
    titles.map(([within, title], at) => [
      String(at),
      within && !title?.startsWith(within) ? `${within}: ${title}` : `${title}`,
    ]),
  );
  const save = (format: "svg" | "png") => async (): Promise<void> => {
    const { board, figure } = pictures.get(canvases[index] as HTMLCanvasElement)?.() ?? {};
    if (!board?.stage || !figure) return;
    const canvas = document.createElement("canvas");
    if (format === "png") board.stage.draw(canvas, json(figure), "{}", PNG_SCALE);
    const content = format === "png" ? await pngOf(canvas) : board.stage.svg(json(figure), "{}");
    download(content, learner.peek() ? (opened.peek()?.table.name ?? "") : "", `${figure.kind}.${format}`);
  };
  if (canvases.length === 0) return <p class="hint">There is no figure on the page.</p>;
  return (
    <>
      <Choice
        label="Figure"
        value={String(index)}
        options={options}
        onChange={(at) => (pictureToSave.value = canvases[Number(at)] ?? null)}
      />
      <div class="row">
        <Save label="Figure as SVG" job={save("svg")} />
        <Save label="Figure as PNG" job={save("png")} />
      </div>
    </>
  );
}

export function ExportDialog(): JSX.Element {
  useEffect(() => () => (pictureToSave.value = null), []);
  return (
    <Dialog title="Export">
      <h3>Rows and model</h3>
      {model.value ? <ModelResults name={model.value.name} /> : <Results />}
      <h3>A figure</h3>
      <Figures />
    </Dialog>
  );
}
