/** The scene as a link and a QR code. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMade } from "../parts/hooks.js";
import { Dialog } from "../parts/layout.js";
import { fragment } from "../state/address.js";
import { setup } from "../state/setup.js";

function Code({ text }: { text: string }): JSX.Element | null {
  const { value: code } = useMade(async () => (await import("uqr")).encode(text, { border: 3 }), [text]);
  if (!code) return null;
  const { data, size } = code;
  const squares = data.flatMap((line, y) => line.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="code"
      role="img"
      aria-label="QR code of the link"
      viewBox={`0 0 ${size} ${size}`}
      shape-rendering="crispEdges"
    >
      <path d={squares.join("")} />
    </svg>
  );
}

/** The most that a QR code holds. */
const MOST_CHARACTERS = 2900;

export function ShareDialog(): JSX.Element {
  const link = `${location.href.split("#")[0]}#${fragment()}`;
  const copied = useSignal("");
  const local =
    location.protocol === "file:" ||
    ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", "[::]"].includes(location.hostname);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      copied.value = link;
    } catch {
      // Without https there is no clipboard, so the link is selected for the user to copy.
      document.querySelector<HTMLInputElement>("dialog input")?.select();
    }
  };
  return (
    <Dialog title="Share this scene">
      {link.length <= MOST_CHARACTERS && <Code text={link} />}
      <div class="row">
        <input type="text" class="grow" readOnly aria-label="Link" value={link} />
        <button type="button" class="main" onClick={copy}>
          {copied.value === link ? "Copied" : "Copy"}
        </button>
      </div>
      {setup.value.source.kind === "file" ? (
        <p class="note">
          Your file is not in this link, and neither is its name. Whoever opens the link gets your settings,
          and is asked to open their own copy of the data.
        </p>
      ) : (
        <p class="hint">
          The link holds the data, the settings, the view and, if you have paused, the moment.
        </p>
      )}
      {local && (
        <p class="note">
          This address works only on this computer. For a class, open Hexloom from a web host, or serve it on
          your network by starting it with “--host 0.0.0.0”.
        </p>
      )}
    </Dialog>
  );
}
