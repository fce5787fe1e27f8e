/** Starts the page. */
import { render } from "preact";
import { host } from "../engine/browser-host.js";
import { compile } from "../engine/engine.js";
import { addFaces } from "../engine/painter.js";
import initCore from "../wasm/core.js";
import { App } from "./App.js";
import { followAddress } from "./state/address.js";
import { listenForFiles } from "./state/files.js";
import { listenForKeys } from "./state/keys.js";
import { FACES } from "./style/fonts.js";
import "./style/index.css";

async function start(root: HTMLElement): Promise<void> {
  addFaces(FACES, document.fonts);
  // A canvas does not redraw when its font arrives.
  const font = document.fonts.load("11px Inter", "aσ").catch(() => []);
  await Promise.all([initCore({ module_or_path: compile(host, "core") }), font]);
  followAddress();
  listenForFiles();
  listenForKeys();
  render(<App />, root);
}

const root = document.getElementById("app") as HTMLElement;
start(root).catch((error: Error) =>
  render(
    <main class="empty">
      <h1>Hexloom cannot start</h1>
      <p role="alert">{error.message}</p>
    </main>,
    root,
  ),
);
