// Finds or installs what the build and the tests need. Tools from Cargo go in a cache that all
// of a user's clones share.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const root = join(import.meta.dirname, "..");
const windows = process.platform === "win32";

/** Runs a program in the project's folder, and stops the script if it fails. */
export function run(program, args, env = {}) {
  const shell = windows && program === "npm";
  const options = { cwd: root, stdio: ["ignore", 2, 2], env: { ...process.env, ...env }, shell };
  const { status, error } = spawnSync(program, args, options);
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs a program from one of the project's npm packages. */
export function runPackage(name, program, args, env) {
  const folder = join(root, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, bin[program]), ...args], env);
}

/** The first of these programs that is on the PATH. */
export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, executable(name))));
  return paths.find((path) => existsSync(path));
}

export const chromium = () => onPath("chromium", "chromium-browser", "google-chrome");

function executable(name) {
  return windows ? `${name}.exe` : name;
}

/** A folder in the user's cache, which `install` fills the first time. */
export function cached(name, install) {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "hexloom", name);
  if (!existsSync(join(folder, "installed"))) {
    install(folder);
    writeFileSync(join(folder, "installed"), "");
  }
  return folder;
}

/** The folder that holds a Cargo tool's programs. */
export function cargoTool(name, version) {
  const install = (folder) => run("cargo", ["install", `${name}@${version}`, "--debug", "--root", folder]);
  return join(cached(`${name}-${version}`, install), "bin");
}

/** A Python with these `pip install` commands run in turn. */
export function python(name, ...commands) {
  const program = (folder) => join(folder, windows ? "Scripts" : "bin", "python");
  const install = (folder) => {
    run("python3", ["-m", "venv", folder]);
    for (const command of commands) run(program(folder), ["-m", "pip", "install", "--quiet", ...command]);
  };
  return program(cached(name, install));
}

/** wasm-bindgen's programs must have the version of its library. */
export function wasmBindgen() {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  return cargoTool("wasm-bindgen-cli", lock.match(/name = "wasm-bindgen"\s+version = "(.+)"/)[1]);
}

export function setUp() {
  if (!onPath("cargo")) {
    console.error("Building Hexloom needs Rust: install it with rustup, then try again.");
    process.exit(1);
  }
  if (onPath("rustup")) run("rustup", ["--quiet", "target", "add", "wasm32-unknown-unknown"]);
  const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const stale = changed("node_modules/.package-lock.json") < changed("package-lock.json");
  // npm runs `prepare` only once it has installed everything.
  const installing = process.env.npm_lifecycle_event === "prepare";
  if (!changed("node_modules/vite") || (stale && !installing)) {
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  }
}

/** Chromium with its driver, and Firefox. Debian and Ubuntu can install them unattended. */
export function setUpBrowsers() {
  const found = {
    chromium: chromium(),
    "chromium-driver": onPath("chromedriver"),
    "firefox-esr": onPath("firefox", "firefox-esr"),
  };
  const missing = Object.keys(found).filter((name) => !found[name]);
  if (missing.length > 0 && onPath("apt-get") && process.getuid() === 0) {
    run("apt-get", ["update", "-qq"]);
    run("apt-get", ["install", "-y", "-qq", ...missing], { DEBIAN_FRONTEND: "noninteractive" });
  } else if (!found.chromium) {
    runPackage("@playwright/test", "playwright", ["install", "chromium"]);
  }
}
