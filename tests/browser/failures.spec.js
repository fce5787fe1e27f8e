import { readFileSync } from "node:fs";
import { sample } from "../support.mjs";
import { expect, finished, kill, press, shown, test, type, upload, visit } from "./support.js";

test("a worker that dies leaves the data and the settings, and the page trains again", async ({ page }) => {
  await visit(page);
  await upload(page, "wine.csv", readFileSync(sample("wine")));
  await type(page, "σ (sigma)", "0.1");
  const before = await shown(page, "Qe");
  await expect.poll(() => page.workers().length).toBe(1);
  await kill(page.workers()[0]);
  await expect(page.getByRole("alert")).toHaveText(/worker stopped.*data and settings are kept/);
  await press(page, "Train again");
  await finished(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await shown(page, "Qe")).toEqual(before);
  await expect(page.getByTestId("data")).toContainText("wine.csv");
});

test("a browser without wasm SIMD is told so", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.goto("/");
  await expect(page.getByRole("alert")).toHaveText(/lacks WebAssembly SIMD/);
});

test("the page's memory stays flat over 200 retrains and 20 file loads", async ({ page }) => {
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      window.memory = instance.exports.memory;
      return instance;
    };
  });
  await page.setViewportSize({ width: 900, height: 400 });
  await visit(page);
  const devtools = await page.context().newCDPSession(page);
  const used = [];
  for (let load = 0; load < 20; load++) {
    await upload(page, `iris${load}.csv`, readFileSync(sample("iris")));
    await page.getByLabel("σ (sigma), slider").evaluate(async (slider) => {
      for (let stop = 0; stop < 10; stop++) {
        slider.value = stop;
        slider.dispatchEvent(new Event("input"));
        do await new Promise(requestAnimationFrame);
        while (document.querySelector("main").ariaBusy === "true");
      }
    });
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    used.push(usedSize + backingStorageSize + (await page.evaluate(() => window.memory.buffer.byteLength)));
  }
  // Each run's timeline is over 100 KB, so keeping them would add over 15 MB.
  expect(used[19] - used[4]).toBeLessThan(2e6);
});
