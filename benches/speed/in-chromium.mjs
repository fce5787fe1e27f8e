// Measures the shipped library in Chromium. Usage: node in-chromium.mjs TABLE.csv JOB_AS_JSON

import { once } from "node:events";
import { createServer } from "node:http";
import { basename, dirname } from "node:path";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { build } from "vite";
import { chromium as installed } from "../../scripts/tools.mjs";

const [table, job] = process.argv.slice(2);
const outDir = dirname(table);
const root = import.meta.dirname;
const output = { outDir, emptyOutDir: false, assetsInlineLimit: 0 };
await build({ root, configFile: false, logLevel: "error", worker: { format: "es" }, build: output });

await using server = createServer(sirv(outDir)).listen(0, "127.0.0.1");
await once(server, "listening");
await using browser = await chromium.launch({ executablePath: installed() });
const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${server.address().port}/`);
const result = await page.evaluate(
  (given) => globalThis.measure(...given),
  [basename(table), JSON.parse(job)],
);
console.log(JSON.stringify(result));
