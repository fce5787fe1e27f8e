/** The tabs, the name of the open data, and the page's one file input. */
import type { JSX } from "preact";
import { counted, type View } from "../wasm/core.js";
import { openTab } from "./learn/navigation.js";
import logo from "./logo.svg";
import { IconButton } from "./parts/controls.js";
import { SAMPLES } from "./samples.js";
import { opened, reading } from "./state/change.js";
import { openFile } from "./state/files.js";
import { dark, openDialog, present, presenting } from "./state/look.js";
import { setup } from "./state/setup.js";

const TABS: Record<View, string> = { map: "Map", evolve: "Evolve", learn: "Learn", papers: "Papers" };

function OpenData(): JSX.Element {
  const data = opened.value;
  const name = data?.source.kind === "sample" ? SAMPLES[data.source.name]?.title : data?.table.name;
  return (
    <p class="open-data" role="status" data-testid="data">
      <strong>{reading.value ? `Reading ${reading.value}…` : (name ?? "No data")}</strong>
      {data && !reading.value && (
        <span>{` ${counted(data.preview.rows, "row")} × ${counted(data.preview.columns.length, "column")}`}</span>
      )}
    </p>
  );
}

export function Header(): JSX.Element {
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    for (const file of currentTarget.files ?? []) void openFile(file);
    // So that the same file can be chosen again.
    currentTarget.value = "";
  };
  return (
    <header class="top">
      <h1>
        <img src={logo} alt="" />
        <span>Hexloom</span>
      </h1>
      <nav aria-label="Views">
        {Object.entries(TABS).map(([view, title]) => (
          <button
            key={view}
            type="button"
            aria-current={setup.value.view === view ? "page" : undefined}
            onClick={() => openTab(view as View)}
          >
            {title}
          </button>
        ))}
      </nav>
      <OpenData />
      <div class="actions">
        <button type="button" class="presents" onClick={() => present(!presenting.value)}>
          {presenting.value ? "Stop" : "Present"}
        </button>
        <button type="button" onClick={() => openDialog("share")}>
          Share
        </button>
        <button type="button" onClick={() => openDialog("export")}>
          Export
        </button>
        <IconButton
          icon="theme"
          label={dark.value ? "Light colours" : "Dark colours"}
          onClick={() => (dark.value = !dark.value)}
          quiet
        />
      </div>
      <input
        type="file"
        class="unseen"
        tabIndex={-1}
        aria-label="Open a data file or a model"
        onChange={onChange}
      />
    </header>
  );
}
