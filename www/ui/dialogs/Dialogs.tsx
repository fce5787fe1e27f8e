/** The dialog that is open. */
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Dialog } from "../parts/layout.js";
import { SAMPLES } from "../samples.js";
import { SampleButton } from "../sidebar/DataPanel.js";
import { openText } from "../state/files.js";
import { type DialogName, dialog } from "../state/look.js";
import { ColumnsDialog } from "./Columns.js";
import { ExportDialog } from "./Export.js";
import { ShareDialog } from "./Share.js";

function Gallery(): JSX.Element {
  return (
    <Dialog title="Samples" wide>
      <div class="gallery">
        {Object.keys(SAMPLES).map((name) => (
          <SampleButton key={name} name={name} credited />
        ))}
      </div>
    </Dialog>
  );
}

function Paste(): JSX.Element {
  const cells = useRef<HTMLTextAreaElement>(null);
  return (
    <Dialog title="Paste cells">
      <p class="hint">
        Copy cells in a spreadsheet, with their header, and paste them here or anywhere on the page. They stay
        in this tab.
      </p>
      <textarea ref={cells} aria-label="Cells" rows={10} wrap="off" autofocus />
      <button type="button" class="main" onClick={() => openText(cells.current?.value ?? "")}>
        Use these cells
      </button>
    </Dialog>
  );
}

const DIALOGS: Record<DialogName, () => JSX.Element | null> = {
  gallery: Gallery,
  paste: Paste,
  columns: ColumnsDialog,
  share: ShareDialog,
  export: ExportDialog,
};

export function Dialogs(): JSX.Element | null {
  const Open = dialog.value && DIALOGS[dialog.value];
  return Open && <Open />;
}
