import { readFileSync } from "node:fs";
import { customers, inProject, sample } from "../support.mjs";
import { button, choose, downloaded, expect, finished, link, press, test, upload, visit } from "./support.js";

test("50,000 customers become named segments, labelled rows, a figure and a model", async ({ page }) => {
  await visit(page);
  const file = customers(50_000);
  await upload(page, "customers.csv", file);
  await finished(page);
  await expect(page.locator(".file-notes")).toContainText(
    "Training on 3 of 5 columns, and not on Customer ID, Joined",
  );
  await expect(page.locator(".groups li")).toHaveCount(3);
  const rich = page.locator(".groups li", { hasText: /high Income/ }).filter({ hasText: /· 20%/ });
  await rich.getByRole("textbox").fill("Well off");
  await page.keyboard.press("Enter");
  await page.locator("[data-kind=segments]").scrollIntoViewIfNeeded();
  await expect(page.locator("[data-kind=segments] canvas")).toHaveAttribute("aria-label", /Well off/);

  await press(page, "Save the figure: Each unit's segment");
  expect(String(await downloaded(page, "Figure as SVG"))).toMatch(/^<svg.*Well off/s);
  expect((await downloaded(page, "Figure as PNG")).toString("latin1", 1, 4)).toBe("PNG");
  const lines = String(await downloaded(page, "Rows as CSV"))
    .trim()
    .split(/\r?\n/);
  expect(lines[0]).toBe(
    "Customer ID,Joined,Income,Web visits,Age,cluster,cluster_name,unit,unit_row,unit_col,distance",
  );
  expect(lines.map((line) => line.split(",").slice(0, 5).join()).join("\n") === file.trim()).toBe(true);
  const wrong = lines.slice(1).filter((line, row) => line.includes("Well off") !== row % 10 >= 8);
  expect(wrong.length).toBeLessThan(250);
  const model = await downloaded(page, "Model");
  await press(page, "Close");

  await choose(page, "model.json", model);
  await expect(page.locator(".model")).toBeVisible();
  await choose(page, "new.csv", "Age,Web visits,Income\n50,3,99000\n");
  await expect(page.getByText("It labels 1 row of new.csv")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(String(await downloaded(page, "Rows as CSV"))).toMatch(/\n50,3,99000,\d,Well off,/);
});

test("a name stays with its rows, and an open model's labels are the ones exported", async ({ page }) => {
  await visit(page);
  await upload(page, "customers.csv", customers(600));
  await finished(page);
  const first = page.getByLabel("Name of group 0");
  await first.fill("Regulars");
  await first.press("Enter");
  for (const tab of ["Evolve", "Map"]) await press(page, tab);
  await finished(page);
  await expect(first).toHaveValue("Regulars");
  const count = page.getByRole("slider", { name: /^Count/ });
  await count.fill("1");
  await expect(first).toHaveValue("Segment A");
  await press(page, "Automatic");
  await expect(first).toHaveValue("Regulars");
  await press(page, "Export");
  const model = await downloaded(page, "Model");
  await press(page, "Close");

  await choose(page, "model.json", model);
  await upload(page, "new.csv", customers(40));
  await expect(page.getByText("It labels 40 rows of new.csv")).toBeVisible();
  await expect(page.locator(".model")).not.toContainText("win no row");
  const fromCard = String(await downloaded(page, "Rows as CSV"));
  expect(fromCard).toContain(",Regulars,");
  await press(page, "Export");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    button(page.getByRole("dialog"), "Rows as CSV").click(),
  ]);
  expect(readFileSync(await saved.path(), "utf8")).toBe(fromCard);
});

test("a name stays with its rows when a column is left out", async ({ page }) => {
  await visit(page);
  const line = (_, row) => [7, 5, 3].map((step) => 50 * (row % 2) + ((row * step) % 13) / 10);
  await upload(page, "two.csv", ["a,b,c", ...Array.from({ length: 120 }, line)].join("\n"));
  await finished(page);
  await page.getByRole("slider", { name: /^Count/ }).fill("2");
  const names = page.locator(".groups li").getByRole("textbox");
  await expect(names).toHaveCount(2);
  await names.first().fill("Regulars");
  await names.first().press("Enter");
  await button(page.locator(".file-notes"), "Review columns").click();
  await button(page.getByRole("group", { name: "Role of c" }), "Ignored").click();
  await expect(page.locator(".planes figcaption")).toHaveText(["a", "b"]);
  await expect.poll(() => names.evaluateAll((all) => all.map(({ value }) => value))).toContain("Regulars");
});

test("the count slider splits and merges, and a model names the column that it misses", async ({ page }) => {
  await visit(page);
  for (const count of [5, 3]) {
    await page.getByRole("slider", { name: /^Count/ }).fill(String(count));
    await expect(page.locator(".groups li")).toHaveCount(count);
  }
  await choose(page, "model.json", readFileSync(inProject("tests/fixtures/v1/neat.json")));
  await expect(page.locator(".model")).toContainText("sepal_length");
});

test("one click changes a role, keeps a code or marks a stray word as missing", async ({ page }) => {
  await visit(page);
  const lines = Array.from({ length: 60 }, (_, row) => [
    row % 9 ? 10 + ((row * 7) % 13) + 0.5 : -200,
    row === 30 ? "broken?" : ((row * 5) % 11) + 0.25,
    ["a", "b"][row % 2],
  ]);
  await choose(page, "sensors.csv", ["heat,flow,site", ...lines].join("\n"));
  await expect(page.getByRole("alert")).toHaveText(/'flow', row 32: 'broken\?'/);
  await press(page, "Choose how to read it");
  await press(page, "Mark it as missing");
  await expect(page.getByTestId("data")).toContainText("sensors.csv");
  const heat = page.locator(".column-list li").first();
  await expect(heat).toContainText("· 7 missing");
  await press(page, "Keep -200 as a number");
  await expect(heat).not.toContainText("· 7 missing");
  await button(page.getByRole("group", { name: "Role of site" }), "Feature").click();
  await expect(page.locator(".planes figcaption")).toHaveText(["heat", "flow", "site = a", "site = b"]);
});

test("cells can be pasted, and a file dropped", async ({ page }) => {
  await visit(page);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "a\tb\n1,5\t2\n3,5\t1\n0,5\t7\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(page.getByTestId("data")).toHaveText("Pasted cells 3 rows × 2 columns");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["a;b;c\n1,5;2;8\n3,5;1;2\n"], "dropped.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(page.getByTestId("data")).toHaveText("dropped.csv 2 rows × 3 columns");
});

test("markup stays text in the page and the exports, and nothing of the file enters the link", async ({
  page,
}) => {
  await visit(page);
  const mark = (word) => `<img class=${word} src=x>`;
  const file = readFileSync(sample("iris"), "utf8")
    .replace("sepal_length", mark("column"))
    .replaceAll("setosa", mark("label"));
  await upload(page, `${mark("file")}.csv`, file);
  await page.getByLabel("Name of group 0").fill(mark("name"));
  await page.keyboard.press("Enter");
  for (const word of ["column", "label", "name"])
    await expect(page.locator("main")).toContainText(mark(word));
  await page.locator(".planes").scrollIntoViewIfNeeded();
  await press(page, `Save the figure: ${mark("column")}`);
  expect(String(await downloaded(page, "Figure as SVG"))).toContain("&lt;img class=column");
  await press(page, "Close");
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  const [, scene, points] = new URL(await link(page)).hash.split(".");
  expect([JSON.parse(Buffer.from(scene, "base64url")), points]).toEqual([
    { view: "map", spec: {}, compare: false, round: 30 },
    "",
  ]);
});
