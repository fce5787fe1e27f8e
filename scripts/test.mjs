// Sets up, lints, builds and runs every test.
import { delimiter } from "node:path";
import { cargoTool, onPath, run, runPackage, setUp, setUpBrowsers, wasmBindgen } from "./tools.mjs";

const WASM = ["--target", "wasm32-unknown-unknown"];
const DENY = ["--", "-D", "warnings"];

function section(title) {
  console.error(`\n== ${title}`);
}

function wasmPack() {
  // The lock file of wasm-pack 0.15.2 names webpki-roots 1.0.11, which not every registry has.
  const tools = [cargoTool("wasm-pack", "0.15.1"), wasmBindgen(), cargoTool("geckodriver", "0.37.1")];
  const env = { PATH: [...tools, process.env.PATH].join(delimiter), WASM_BINDGEN_TEST_TIMEOUT: "120" };
  // Without a driver on the PATH, wasm-pack downloads one.
  const mode = onPath("chromedriver") ? "no-install" : "normal";
  const build = ["--no-default-features", "--features", "engine", "--test", "wasm"];
  run("wasm-pack", ["test", "--headless", "--chrome", "--firefox", "--mode", mode, "--", ...build], env);
}

setUp();
setUpBrowsers();

section("Formatting and lints");
run("cargo", ["fmt", "--check"]);
runPackage("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]);
run("cargo", ["clippy", "--locked", "--all-targets", ...DENY]);
run("cargo", ["clippy", "--locked", ...WASM, "--lib", "--test", "wasm", ...DENY]);
run("cargo", ["doc", "--locked", "--no-deps"], { RUSTDOCFLAGS: "-D warnings" });

section("Build and types");
run(process.execPath, ["scripts/build.mjs"]);
runPackage("typescript", "tsc", []);

section("Native tests");
run("cargo", ["test", "--locked"]);

section("wasm-pack tests");
wasmPack();

section("API and command line");
run(process.execPath, ["--test", "tests/node/*.test.mjs"]);

section("The page");
runPackage("@playwright/test", "playwright", ["test"]);
