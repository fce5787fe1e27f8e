// Builds the two wasm modules, the library in lib/, and the site and the one-file page in dist/.
// `--quick` leaves out link-time optimisation and the shrinking of the core module.
import { chmodSync, cpSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { thinSamples } from "./thumbnails.mjs";
import { root, run, runPackage, setUp, wasmBindgen } from "./tools.mjs";

const TARGET = "wasm32-unknown-unknown";
const quick = process.argv.includes("--quick");
const at = (path) => join(root, path);

// Keeps the builder's folders out of the paths that panics hold.
const remap = `--remap-path-prefix=${process.env.CARGO_HOME ?? homedir()}=~`;
const REMAP = ["--config", `target.${TARGET}.rustflags=${JSON.stringify([remap])}`];

function buildWasm(name, feature, profile, more = []) {
  // Cargo skips link-time optimisation while it also builds an rlib.
  const library = ["--lib", "--crate-type", "cdylib", "--no-default-features", "--features", feature];
  run("cargo", ["rustc", "--locked", "--target", TARGET, "--profile", profile, ...library, ...REMAP]);
  const wasm = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", TARGET, profile, "hexloom.wasm");
  const output = ["--target", "web", "--out-dir", "www/wasm", "--out-name", name];
  run(join(wasmBindgen(), "wasm-bindgen"), [wasm, ...output, "--omit-default-module-path", ...more]);
}

setUp();
buildWasm("core", "engine", quick ? "quick" : "release");
buildWasm("formats", "formats", quick ? "quick-formats" : "formats", ["--remove-name-section"]);

// These need the packages that setUp installs.
const { shrink } = await import("./shrink.mjs");
const { cutFonts } = await import("./fonts.mjs");
if (!quick) shrink(at("www/wasm/core_bg.wasm"));
await cutFonts();
thinSamples();

rmSync(at("lib"), { recursive: true, force: true });
runPackage("typescript", "tsc", ["--project", "tsconfig.lib.json"]);
cpSync(at("www/wasm"), at("lib/wasm"), { recursive: true });
chmodSync(at("lib/cli.js"), 0o755);

runPackage("vite", "vite", ["build", "--logLevel", "warn"]);
runPackage("vite", "vite", ["build", "--logLevel", "warn", "--mode", "one-file"]);
cpSync(at("node_modules/@fontsource-variable/inter/LICENSE"), at("dist/assets/inter-LICENSE.txt"));
