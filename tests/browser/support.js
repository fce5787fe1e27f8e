import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";

/** Every test also holds that the page throws nothing, breaks no policy and asks no other origin. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    let home;
    page.context().on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      home ??= origin;
      if (protocol.startsWith("http") && origin !== home) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).first().click();
export const round = (page) => page.getByTestId("round");

/** Waits until what was last asked for is on the page. */
export async function settled(page) {
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
}

export async function finished(page) {
  await settled(page);
  await expect(round(page)).toHaveAttribute("data-finished", "true");
}

export async function visit(page, address = "/") {
  await page.goto(address);
  await finished(page);
}

export function choose(page, name, content) {
  return page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function upload(page, name, content) {
  await choose(page, name, content);
  await expect(page.getByTestId("data").locator("strong")).toHaveText(name);
  await settled(page);
}

export async function type(page, label, text) {
  const field = page.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press("Enter");
  await settled(page);
}

/** One of Qe, Te, Ne and Ge as each panel shows it. */
export async function shown(page, name) {
  return (await page.getByTestId(name).allTextContents()).map(Number.parseFloat);
}

/** The scores of NEAT-CLU and k-means, then those on held-out rows. */
export async function scores(page) {
  const rows = await page.getByRole("region", { name: "Scores" }).locator("tbody tr").all();
  const cells = await Promise.all(rows.map((row) => row.locator("td").allTextContents()));
  return cells
    .map((row) => row.map((cell) => Number(cell.replaceAll(",", ""))))
    .map(([clusters, ch, silhouette, , , ari]) => ({ clusters, ch, silhouette, ari }));
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path());
}

export async function link(page) {
  await press(page, "Share");
  const address = await page.getByLabel("Link", { exact: true }).inputValue();
  await press(page, "Close");
  return address;
}

/** Waits until each canvas, brought into view, has more colours than a blank one. */
export async function painted(canvases) {
  await expect(canvases.first()).toBeVisible();
  for (const canvas of await canvases.all()) {
    await canvas.scrollIntoViewIfNeeded();
    const colours = (element) =>
      new Set(
        new Uint32Array(
          element.getContext("2d").getImageData(0, 0, element.width, element.height).data.buffer,
        ),
      ).size;
    await expect.poll(() => canvas.evaluate(colours)).toBeGreaterThan(20);
  }
}

/** Makes a worker fail, and waits until the page has stopped it. */
export async function kill(worker) {
  const stopped = worker.waitForEvent("close");
  await worker.evaluate(() => void setTimeout(() => reportError(new Error("out of memory")), 50));
  await stopped;
}
