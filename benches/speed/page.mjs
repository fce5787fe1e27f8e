// The page as its users meet it: time to each result, the longest main-thread task, and memory.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium as browsers } from "@playwright/test";
import { chromium, root } from "../../scripts/tools.mjs";
import { writeTable } from "./contenders.mjs";
import { SIZES, shapeOf } from "./features.mjs";
import { printTable } from "./print.mjs";
import { WORKLOADS } from "./workloads.mjs";

const SETTLED = "main[aria-busy=false]";
const FINISHED = `${SETTLED} [data-finished=true]`;

/** Runs in the page: times an action until a selector matches, and notes the longest task meanwhile. */
function instrument() {
  let longest = 0;
  new PerformanceObserver((list) => {
    longest = Math.max(longest, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  window.begin = () => {
    [longest, window.started] = [0, performance.now()];
  };
  for (const type of ["change", "click"]) addEventListener(type, window.begin, true);
  window.until = (selector) =>
    new Promise((resolve) => {
      const check = () =>
        document.querySelector(selector) && resolve(performance.now() - (window.started ?? 0));
      new MutationObserver(check).observe(document, { subtree: true, attributes: true, childList: true });
      check();
    });
  // Each picture asks for its canvas's context. The time is taken when the task that painted it has ended.
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (...args) {
    setTimeout(() => (window.lastPicture = performance.now() - window.started));
    return getContext.apply(this, args);
  };
  window.longestTask = () => new Promise((resolve) => setTimeout(() => resolve(longest), 500));
}

/** The renderer's peak resident memory, which holds the page and its workers. Linux only. */
async function peakMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = ({ id }) =>
    Number(readFileSync(`/proc/${id}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1]) / 1024;
  return process.platform === "linux"
    ? Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak))
    : undefined;
}

async function session(address, results, job) {
  const browser = await browsers.launch({ executablePath: chromium() });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  await page.addInitScript(instrument);
  const until = (selector) => page.evaluate((selector) => window.until(selector), selector);
  const note = async (name, ms) =>
    results.push({
      name,
      ms,
      task: await page.evaluate(() => window.longestTask()),
      megabytes: await peakMegabytes(browser),
    });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const open = async ({ path }) => {
    await page.locator("input[type=file]").setInputFiles(`${path}.csv`);
    return until(".file-notes");
  };
  await page.goto(address);
  await job({ page, until, note, press, open, start: await until(FINISHED) });
  await browser.close();
}

export async function benchPage({ folder, seed }) {
  const server = spawn(process.execPath, [join(root, "lib/cli.js"), "--port", "0"]);
  const [address] = String(await once(server.stdout, "data")).match(/http\S+/);
  const results = [];
  const table = (shape) => writeTable(folder, shape, seed);

  await session(address, results, async ({ page, until, note, open, start }) => {
    await note("Start-up, to three trained maps", start);
    await open(table(WORKLOADS.classroom));
    await until(FINISHED);
    const [numbers, pictures] = await page
      .getByLabel("σ (sigma), slider")
      .evaluate(async (slider, finished) => {
        const [numbers, pictures] = [[], []];
        for (let turn = 0; turn < 41; turn++) {
          window.begin();
          slider.value = turn % 7;
          slider.dispatchEvent(new Event("input"));
          await window.until("main[aria-busy=true]");
          numbers.push(await window.until(finished));
          await new Promise((resolve) => setTimeout(resolve, 300));
          pictures.push(window.lastPicture);
        }
        return [numbers, pictures].map((times) => times.sort((a, b) => a - b)[20]);
      }, FINISHED);
    await note("classroom: the σ slider, to the retrained map with segments (median)", numbers);
    await note("classroom: the σ slider, to its last picture (median)", pictures);
  });

  for (const rows of [...SIZES, 10 * SIZES[1]]) {
    await session(address, results, async ({ page, until, note, press, open }) => {
      const preview = await open(table(shapeOf(rows)));
      const trained = await until(".groups");
      await note(`${rows} × 20: to the preview`, preview);
      Object.assign(results.at(-1), { task: undefined, megabytes: undefined });
      await note(`${rows} × 20: to the segments' profiles`, trained);
      if (rows > SIZES[1]) return;
      await page.getByText("More", { exact: true }).click();
      await page.getByLabel("Polish").check();
      await note(`${rows} × 20: polish`, await until(FINISHED));
      await press("Evolve");
      await note(`${rows} × 20: \`standard\` evolution`, await until(FINISHED));
      await page.getByLabel("Mode", { exact: true }).selectOption("shapes");
      await note(`${rows} × 20: \`shapes\` evolution`, await until(FINISHED));
    });
  }

  await session(address, results, async ({ page, until, note, press, open }) => {
    await page.getByText("More", { exact: true }).click();
    await open(table(WORKLOADS.million));
    await page.getByLabel("Grid").fill(WORKLOADS.million.grid.join("x"));
    await page.keyboard.press("Enter");
    await until(`${SETTLED} .where small`);
    await press("Pause");
    await note("million: pause", await until("[aria-label=Play]"));
    await press("Skip to the end");
    await note("million: the rest of its training, to the profiles", await until(".groups"));
    await page.getByRole("application").first().hover();
    await page.mouse.down();
    await page.mouse.up();
    await note("million: a click on a unit, to its rows", await until("[aria-label=Rows] table"));
  });
  server.kill();
  printTable("page", results, {
    "": ({ name }) => name,
    ms: ({ ms }) => ms.toFixed(0),
    "longest task, ms": ({ task }) => (task === undefined ? "" : task ? task.toFixed(0) : "under 50"),
    "peak MB": ({ megabytes }) => megabytes?.toFixed(0) ?? "",
  });
}
