/** The page's frame. */
import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../wasm/core.js";
import { Dialogs } from "./dialogs/Dialogs.js";
import { EvolveView } from "./evolve/EvolveView.js";
import { Header } from "./Header.js";
import { LessonCard } from "./learn/LessonCard.js";
import { ModelCard } from "./ModelCard.js";
import { MapView } from "./map/MapView.js";
import { PapersView } from "./papers/PapersView.js";
import { Segmented } from "./parts/controls.js";
import { Alert, Card } from "./parts/layout.js";
import { chooseFile, DataPanel } from "./sidebar/DataPanel.js";
import { Settings } from "./sidebar/Settings.js";
import { opened, reviewColumns, working } from "./state/change.js";
import { dragging } from "./state/files.js";
import { dialog, presenting } from "./state/look.js";
import { learner, setup } from "./state/setup.js";

const MOST_NOTES = 2;

function AskForFile(): JSX.Element {
  return (
    <Card title="Open your own copy of the data">
      <p>
        This link brings settings, but no data: a file never goes into a link, and never leaves the browser.
      </p>
      <button type="button" class="main" onClick={chooseFile}>
        Choose the file
      </button>
    </Card>
  );
}

/** What was made of the user's file, at a glance. */
function FileNotes(): JSX.Element | null {
  if (opened.value?.source.kind !== "file") return null;
  const { columns, notes } = opened.value.preview;
  const left = columns.filter((column) => column.role !== "feature").map((column) => column.name);
  const all = [...notes, ...columns.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`))];
  const names =
    left.length > 8 ? `${left.slice(0, 7).join(", ")} and ${left.length - 7} more` : left.join(", ");
  return (
    <div class="file-notes row">
      <p>
        Training on {columns.length - left.length} of {columns.length} columns
        {left.length > 0 && `, and not on ${names}`}. {all.slice(0, MOST_NOTES).join(" ")}
        {all.length > MOST_NOTES && ` (${counted(all.length - MOST_NOTES, "more note")})`}
      </p>
      <button type="button" onClick={reviewColumns}>
        Review columns
      </button>
    </div>
  );
}

function View(): JSX.Element {
  const empty = useComputed(() => setup.value.source.kind === "none").value;
  if (!learner.value) return <PapersView />;
  return (
    <>
      <LessonCard />
      {empty && <AskForFile />}
      <FileNotes />
      {learner.value === "map" ? <MapView /> : <EvolveView />}
    </>
  );
}

function Notices(): JSX.Element {
  return (
    <>
      <div class="toast">{!dialog.value && <Alert />}</div>
      {dragging.value && <div class="drop">Drop a table or a model. It stays in this tab.</div>}
      {presenting.value && (
        <p class="keys">Space: play · ← →: step · R: reset · N, P: next or previous lesson · Esc: stop</p>
      )}
    </>
  );
}

/** On a phone, each of its parts opens from a bar. */
function Sidebar(): JSX.Element {
  const open = useSignal("");
  const parts: [string, string][] = [
    ["data", "Choose data"],
    ["settings", "Change settings"],
  ];
  // Once data is chosen, its pictures come back into view.
  const source = useComputed(() => setup.value.source).value;
  useEffect(() => {
    if (open.value === "data") open.value = "";
  }, [source]);
  const toggle = (part: string): void => {
    open.value = open.value === part ? "" : part;
  };
  return (
    <aside aria-label="Data and settings" data-open={open.value}>
      <Segmented
        label="Show or hide"
        value={open.value}
        onChange={toggle}
        options={parts.slice(0, learner.value ? 2 : 1)}
      />
      <DataPanel />
      <Settings />
    </aside>
  );
}

export function App(): JSX.Element {
  const busy = useComputed(() => (working.value ? "true" : "false"));
  return (
    <>
      <Header />
      <div class="page">
        <Sidebar />
        <main class="stack" tabIndex={-1} aria-busy={busy}>
          <ModelCard />
          <View />
          <Notices />
        </main>
      </div>
      <Dialogs />
    </>
  );
}
