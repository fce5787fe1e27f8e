/** What was understood of a file, and the means to correct it. */
import type { JSX } from "preact";
import type { ColumnPreview, OpenOptions, Role } from "../../engine/index.js";
import { counted } from "../../wasm/core.js";
import { Choice, Entry, Segmented, typedNumber } from "../parts/controls.js";
import { Dialog } from "../parts/layout.js";
import { change, fromTheStart, load, opened, refused } from "../state/change.js";
import { setup } from "../state/setup.js";

const ROLES: Record<Role, string> = { feature: "Feature", label: "Label", id: "ID", ignored: "Ignored" };

interface Editor {
  options: OpenOptions;
  edit(changes: OpenOptions): void;
}

function Histogram({ counts }: { counts: number[] }): JSX.Element {
  const most = Math.max(1, ...counts);
  return (
    <svg
      class="histogram"
      viewBox={`0 0 ${Math.max(counts.length, 8)} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path
        d={counts
          .map((count, bin) => (count ? `M${bin} 1h.85v-${Math.max(0.06, count / most)}h-.85z` : ""))
          .join("")}
      />
    </svg>
  );
}

function Column({ column, options, edit }: Editor & { column: ColumnPreview }): JSX.Element {
  const { name, role, roles, reason, missing, histogram, summary, notes, code, stray } = column;
  const { keepCodes = [], missing: markers = [] } = options;
  const kept = keepCodes.includes(name);
  const chooseRole = (chosen: Role): void => {
    // There is one label at most, so the new one replaces the old.
    const others = Object.entries(options.roles ?? {}).filter(
      ([, other]) => chosen !== "label" || other !== "label",
    );
    edit({ roles: Object.fromEntries([...others, [name, chosen]]) });
  };
  return (
    <li class={role}>
      <div>
        <h3>{name}</h3>
        <p class="hint">{reason}</p>
      </div>
      <div class="spread">
        <Histogram counts={histogram} />
        <p class="hint">
          {summary}
          {missing > 0 && ` · ${missing.toLocaleString("en")} missing`}
        </p>
      </div>
      <Segmented
        label={`Role of ${name}`}
        value={role}
        options={roles.map((other) => [other, ROLES[other]])}
        onChange={chooseRole}
      />
      {notes.length > 0 && (
        <div class="note row">
          <p>{notes.join(" ")}</p>
          {code !== null && (
            <button
              type="button"
              onClick={() =>
                edit({ keepCodes: kept ? keepCodes.filter((other) => other !== name) : [...keepCodes, name] })
              }
            >
              {kept ? `Treat ${code} as missing` : `Keep ${code} as a number`}
            </button>
          )}
          {stray !== null && (
            <button type="button" onClick={() => edit({ missing: [...markers, stray] })}>
              Mark it as missing
            </button>
          )}
        </div>
      )}
    </li>
  );
}

function Reading({ options, edit, open }: Editor & { open: boolean }): JSX.Element {
  const text = (label: string, name: "sheet" | "delimiter" | "encoding"): JSX.Element => (
    <Entry
      label={label}
      placeholder="auto"
      value={options[name] ?? ""}
      onChange={(value) => edit({ [name]: value || undefined })}
    />
  );
  return (
    <details open={open}>
      <summary>How the file is read</summary>
      <div class="columns three">
        <Choice
          label="Decimal"
          value={options.decimal ?? "auto"}
          options={{ auto: "auto", point: "Point", comma: "Comma" }}
          onChange={(mark) => edit({ decimal: mark === "auto" ? undefined : mark })}
        />
        <Entry
          numeric
          label="Header"
          hint="Its row number, or 0 for none."
          placeholder="auto"
          value={String(options.header ?? "")}
          onChange={(row) => edit({ header: typedNumber(row), roles: {} })}
        />
        <Entry
          label="Missing"
          hint="More markers, with ; between them."
          value={options.missing?.join("; ") ?? ""}
          onChange={(list) =>
            edit({
              missing: list
                .split(";")
                .map((marker) => marker.trim())
                .filter(Boolean),
            })
          }
        />
        {text("Delimiter", "delimiter")}
        {text("Encoding", "encoding")}
        {open && text("Sheet", "sheet")}
      </div>
    </details>
  );
}

export function ColumnsDialog(): JSX.Element | null {
  const subject = refused.value ?? opened.value;
  if (subject?.source.kind !== "file") return null;
  const { preview } = subject;
  // An edit that is still on its way must not be lost to the next.
  const asked = setup.value.source;
  const source = asked.kind === "file" && asked.file === subject.source.file ? asked : subject.source;
  const edit = (changes: OpenOptions): void => {
    const edited = { ...source, options: { ...source.options, ...changes } };
    const { settings } = setup.peek();
    // Other roles leave the same rows, which the chosen count of segments still suits.
    const segments = changes.roles ? settings.segments : undefined;
    if (refused.peek()) load(edited);
    else change({ source: edited, settings: { ...settings, segments } }, fromTheStart());
  };
  const editor = { options: source.options, edit };
  const sheets = Object.fromEntries(preview?.sheets.map((sheet) => [sheet, sheet]) ?? []);
  return (
    <Dialog title={source.file.name} wide>
      {preview && (
        <p>
          {counted(preview.rows, "row")} and {counted(preview.columns.length, "column")}. Features are trained
          on, and the label only colours and scores. Text that is made a feature becomes one 0/1 column for
          each value.
        </p>
      )}
      {preview && preview.sheets.length > 1 && (
        <Choice
          label="Sheet"
          value={preview.sheet}
          options={sheets}
          onChange={(sheet) => edit({ sheet, roles: {}, keepCodes: [], header: undefined })}
        />
      )}
      {preview?.notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      <Reading {...editor} open={!preview} />
      <ul class="column-list">
        {preview?.columns.map((column) => (
          <Column key={column.name} column={column} {...editor} />
        ))}
      </ul>
    </Dialog>
  );
}
