// Builds the two wasm modules, the library in lib/, and the site and the one-file page in dist/.
// `--quick` leaves out link-time optimisation.
import { chmodSync, cpSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { root, run, runPackage, setUp, wasmBindgen } from "./tools.mjs";

const TARGET = "wasm32-unknown-unknown";
const quick = process.argv.includes("--quick");
const at = (path) => join(root, path);

function buildWasm(name, feature, profile) {
  const features = ["--no-default-features", "--features", feature];
  run("cargo", ["build", "--lib", "--locked", "--target", TARGET, "--profile", profile, ...features]);
  const wasm = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", TARGET, profile, "hexloom.wasm");
  const output = ["--target", "web", "--out-dir", "www/wasm", "--out-name", name];
  const lean = ["--omit-default-module-path", "--remove-name-section", "--remove-producers-section"];
  run(join(wasmBindgen(), "wasm-bindgen"), [wasm, ...output, ...lean]);
}

setUp();
buildWasm("core", "engine", quick ? "quick" : "release");
buildWasm("formats", "formats", quick ? "quick-formats" : "formats");

rmSync(at("lib"), { recursive: true, force: true });
runPackage("typescript", "tsc", ["--project", "tsconfig.lib.json"]);
cpSync(at("www/wasm"), at("lib/wasm"), { recursive: true });
chmodSync(at("lib/cli.js"), 0o755);

runPackage("vite", "vite", ["build", "--logLevel", "warn"]);
runPackage("vite", "vite", ["build", "--logLevel", "warn", "--mode", "one-file"]);
