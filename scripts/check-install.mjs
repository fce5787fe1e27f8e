// Installs Hexloom as a stranger would: the tarball without Rust, and a git URL with it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium as browsers } from "@playwright/test";
import { build, preview } from "vite";
import { chromium, root, runPackage, setUpBrowsers } from "./tools.mjs";

setUpBrowsers();
using top = mkdtempDisposableSync(join(tmpdir(), "hexloom-install-"));
const withoutRust = process.env.PATH.split(delimiter).filter((folder) => !existsSync(join(folder, "cargo")));

/** An empty project with Hexloom installed, and a way to run programs in it. */
function install(name, source, PATH) {
  const cwd = join(top.path, name);
  const options = {
    cwd,
    env: { ...process.env, PATH },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  };
  const run = (program, ...args) => execFileSync(program, args, options);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  copyFileSync(join(root, "samples/iris.csv"), join(cwd, "iris.csv"));
  run("npm", "install", "--no-audit", "--no-fund", source);
  return { cwd, options, run };
}

async function checkCommands({ cwd, options, run }) {
  const trained = JSON.parse(
    run("npx", "--no", "hexloom", "run", "iris.csv", "--json", "--save", "model.json"),
  );
  const applied = JSON.parse(run("npx", "--no", "hexloom", "apply", "model.json", "iris.csv", "--json"));
  assert.equal(trained.rows, 150);
  assert.deepEqual(applied.clusters, trained.clusters);
  const server = spawn(join(cwd, "node_modules/.bin/hexloom"), [], options);
  const [address] = String(await once(server.stdout, "data")).match(/http\S+/);
  const page = await (await fetch(address)).text().finally(() => server.kill());
  assert.match(page, /<title>Hexloom/);
}

const PROGRAM = `import { createEngine, type Report } from "hexloom";
const table = await createEngine().open("a;b\\n1,5;2\\n3,5;1\\n0,5;7\\n");
const report: Report = await (await table.train({ method: "kmeans", k: 2 })).report();
console.log("rows", report.rows);
// @ts-expect-error The types know the methods.
void (() => table.train({ method: "pca" }));
`;

async function checkApi({ cwd, run }) {
  const compilerOptions = { strict: true, target: "es2022", module: "nodenext", types: [] };
  writeFileSync(join(cwd, "main.ts"), PROGRAM);
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["main.ts"] }));
  runPackage("typescript", "tsc", ["--project", cwd]);
  assert.equal(run(process.execPath, "main.js"), "rows 3\n");

  writeFileSync(join(cwd, "index.html"), '<script type="module" src="./main.ts"></script>');
  const config = { root: cwd, configFile: false, logLevel: "warn", preview: { host: "127.0.0.1", port: 0 } };
  await build(config);
  const [server, browser] = [await preview(config), await browsers.launch({ executablePath: chromium() })];
  const page = await browser.newPage();
  await Promise.all([
    page.waitForEvent("console", (line) => line.text() === "rows 3"),
    page.goto(server.resolvedUrls.local[0]),
  ]);
  await Promise.all([browser.close(), server.close()]);
}

const packed = execFileSync("npm", ["pack", "--silent", "--pack-destination", top.path], {
  cwd: root,
  encoding: "utf8",
});
const fromTarball = install(
  "tarball",
  join(top.path, packed.trim().split("\n").at(-1)),
  withoutRust.join(delimiter),
);
await checkCommands(fromTarball);
await checkApi(fromTarball);
console.log("The tarball works without Rust: page, run, apply, and the typed API in Node and under Vite.");

await checkCommands(install("git", `git+${pathToFileURL(root)}`, process.env.PATH));
console.log("The last commit installs from a git URL.");
