import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import sirv from "sirv";
import { inProject, reportOf, sample } from "../support.mjs";
import {
  downloaded,
  expect,
  finished,
  link,
  painted,
  press,
  round,
  settled,
  shown,
  test,
  type,
  upload,
  visit,
} from "./support.js";

const nets = (page) => page.locator("[data-kind=net] canvas");
const pixels = (page) =>
  nets(page).evaluateAll((canvases) => canvases.map((canvas) => canvas.toDataURL()).join());

test("a link opens the same figures in a fresh browser, paused at the same epoch", async ({
  page,
  browser,
}) => {
  await visit(page);
  await press(page, "Hepta");
  await type(page, "σ (sigma)", "0.2");
  await page.getByLabel("Timeline, by epoch").fill("12");
  const address = await link(page);
  await expect(page).toHaveURL(address);

  const fresh = await (await browser.newContext()).newPage();
  await fresh.goto(address);
  await expect(round(fresh)).toHaveText("epoch 12 of 30");
  expect(await shown(fresh, "Qe")).toEqual(await shown(page, "Qe"));
  await expect.poll(async () => (await pixels(fresh)) === (await pixels(page))).toBe(true);
  await fresh.context().close();
});

test("a damaged or newer link says so, and the page still works", async ({ page }) => {
  await visit(page);
  const address = await link(page);
  for (const [bad, cause] of [
    [address.slice(0, -20), /link is damaged/],
    [address.replace("#v1", "#v9"), /format version 9/],
  ]) {
    await page.goto("about:blank");
    await visit(page, bad);
    await expect(page.getByRole("alert")).toHaveText(cause);
  }
});

test("a link to a user's file asks for the file, and no control fails without one", async ({ page }) => {
  await visit(page);
  const wine = readFileSync(sample("wine"));
  await upload(page, "wine.csv", wine);
  await type(page, "σ (sigma)", "0.1");
  const [address, qe] = [await link(page), await shown(page, "Qe")];
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.getByRole("heading", { name: "Open your own copy of the data" })).toBeVisible();
  for (const view of ["Evolve", "Map"]) {
    await press(page, view);
    for (const control of await page.locator(".transport button").all()) await control.click();
    await page.getByText("More", { exact: true }).click();
    for (const toggle of await page.locator(".settings .switch").all()) await toggle.dblclick();
    for (const dialog of ["Export", "Share"]) {
      await press(page, dialog);
      await press(page, "Close");
    }
  }
  await upload(page, "wine.csv", wine);
  await press(page, "Explain");
  await press(page, "Skip to the end");
  await expect.poll(() => shown(page, "Qe")).toEqual(qe);
});

test("the one-file page works offline from a file, with workers and file reading", async ({
  page,
  context,
}) => {
  await context.setOffline(true);
  const requests = [];
  page.on("request", (request) => /^(file|http)/.test(request.url()) && requests.push(request.url()));
  await visit(page, pathToFileURL(inProject("dist/hexloom.html")).href);
  await upload(
    page,
    "wine.csv",
    readFileSync(sample("wine"), "utf8").replaceAll(",", ";").replaceAll(".", ","),
  );
  await finished(page);
  expect((await shown(page, "Qe"))[0]).toBeCloseTo(reportOf("run", sample("wine")).map.qe, 2);
  await press(page, "Export");
  expect((await downloaded(page, "Rows as xlsx")).toString("latin1", 0, 2)).toBe("PK");
  expect([page.workers().length > 0, requests.length]).toEqual([true, 1]);
});

test("the site works under a sub-path and a strict policy, and first loads at most 500 KB", async ({
  page,
}) => {
  const [files, served] = [sirv(inProject("dist")), new Set()];
  const server = createServer((request, response) => {
    if (!request.url.startsWith("/class/week1/")) return response.writeHead(404).end();
    request.url = request.url.replace("/class/week1", "");
    served.add(request.url === "/" ? "/index.html" : request.url);
    response.setHeader("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'");
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  await visit(page, `http://127.0.0.1:${server.address().port}/class/week1/`);
  await page.waitForLoadState("networkidle");
  const bytes = [...served].reduce(
    (sum, path) => sum + gzipSync(readFileSync(inProject(`dist${path}`)), { level: 9 }).length,
    0,
  );
  console.log(`The first load is ${bytes} bytes with gzip.`);
  expect(bytes).toBeLessThanOrEqual(500_000);
  await upload(page, "iris.csv", readFileSync(sample("iris")));
  server.close().closeAllConnections();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("points are sprayed and erased by touch, and travel in the link", async ({ page, context }) => {
    await visit(page);
    await press(page, "Choose data");
    await press(page, "Draw points");
    const pad = page.getByRole("application", { name: /Drawing pad/ }).first();
    const device = await context.newCDPSession(page);
    const stroke = async (height) => {
      await nets(page)
        .first()
        .evaluate((element) => element.scrollIntoView({ block: "center" }));
      const { x, y, width, height: full } = await pad.boundingBox();
      for (let step = 0; step <= 12; step++) {
        const touchPoints = step < 12 ? [{ x: x + width * (0.25 + step / 24), y: y + full * height }] : [];
        await device.send("Input.dispatchTouchEvent", {
          type: step === 0 ? "touchStart" : step < 12 ? "touchMove" : "touchEnd",
          touchPoints,
        });
      }
      await finished(page);
      return Number.parseInt(await page.getByTestId("data").locator("span").textContent(), 10);
    };
    const counts = [await stroke(0.3), await stroke(0.7)];
    await press(page, "Erase");
    counts.push(await stroke(0.3));
    expect(counts[1] > counts[0] && counts[2] < counts[1] && counts[2] > 12, String(counts)).toBe(true);
    await painted(nets(page));

    const [address, qe] = [await link(page), await shown(page, "Qe")];
    for (const name of ["Iris", "Draw points"]) {
      await press(page, "Choose data");
      await press(page, name);
      await finished(page);
    }
    await expect.poll(() => shown(page, "Qe")).toEqual(qe);
    await page.goto("about:blank");
    await page.goto(address);
    await settled(page);
    await expect.poll(() => shown(page, "Qe")).toEqual(qe);
  });
});
