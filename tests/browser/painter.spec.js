import { pathToFileURL } from "node:url";
import { inProject } from "../support.mjs";
import { expect, finished, kill, painted, test, type, upload, visit } from "./support.js";

const table = (rows) =>
  ["éloignement,durée", ...Array.from({ length: rows }, (_, row) => `${(row * 7) % 101},${row % 53}`)].join(
    "\n",
  );

/** Opens a table of many points, and gives the worker that paints them. Only it has fonts. */
async function painterOf(page, address) {
  await visit(page, address);
  await upload(page, "towns.csv", table(2000));
  await finished(page);
  await expect(page.locator("[data-kind=net] canvas")).toHaveAttribute("aria-label", /2,000 rows/);
  await painted(page.locator(".panel canvas"));
  await expect.poll(() => page.workers().length).toBe(2);
  const [first, second] = page.workers();
  return (await first.evaluate(() => self.fonts.size > 0)) ? first : second;
}

test("the page draws the shapes of a small map, and none of a large one", async ({ page }) => {
  await page.addInitScript(() => {
    const { beginPath } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.beginPath = function () {
      window.drew ||= this.canvas.closest("main") !== null;
      beginPath.call(this);
    };
  });
  await visit(page);
  await upload(page, "towns.csv", table(200));
  await page.getByText("More", { exact: true }).click();
  const net = page.locator("[data-kind=net] canvas");
  for (const [grid, units, drew] of [
    ["20x15", 300, true],
    ["20x16", 320, false],
  ]) {
    await page.evaluate(() => (window.drew = false));
    await type(page, "Grid", grid);
    await expect(net).toHaveAttribute("aria-label", new RegExp(`${units} units`));
    await painted(page.locator(".panel canvas"));
    expect(await page.evaluate(() => window.drew)).toBe(drew);
  }
});

for (const [name, address] of [
  ["site", "/"],
  ["one-file page", pathToFileURL(inProject("dist/hexloom.html")).href],
]) {
  test(`the ${name}'s painter writes in the page's typeface, accents too`, async ({ page }) => {
    const painter = await painterOf(page, address);
    // The figures' own font setting, as a browser keeps what it first found for each.
    const width = () => {
      const context = (self.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1)).getContext("2d");
      context.font = "normal 22px Inter, Helvetica, Arial, sans-serif";
      return Math.round(context.measureText("éééé principal axis").width);
    };
    await page.evaluate(() => document.fonts.load("22px Inter", "é"));
    expect(await painter.evaluate(width)).toBe(await page.evaluate(width));
  });
}

test("a painter that dies is replaced, and the run is unharmed", async ({ page }) => {
  await kill(await painterOf(page));
  await painted(page.locator("[data-kind=glyphs] canvas"));
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a figure that its painter dies on says so, and is painted at the next change", async ({ page }) => {
  const painter = await painterOf(page);
  await painter.evaluate(() => {
    OffscreenCanvas.prototype.transferToImageBitmap = () => {
      throw new WebAssembly.RuntimeError("out of memory");
    };
  });
  await page.locator("[data-kind=glyphs] canvas").scrollIntoViewIfNeeded();
  const excuse = page.getByText("This figure could not be drawn");
  await excuse.scrollIntoViewIfNeeded();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(excuse).toHaveCount(0);
});
