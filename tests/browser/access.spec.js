import { readFileSync } from "node:fs";
import axe from "axe-core";
import { sample } from "../support.mjs";
import { button, expect, finished, press, round, settled, test, upload, visit } from "./support.js";

async function check(page, where) {
  await settled(page);
  const { violations } = await page.evaluate(() => window.axe.run());
  const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(grave.map(({ id, nodes }) => `${where}: ${id} at ${nodes[0].html}`)).toEqual([]);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
    `${where} is too wide`,
  ).toBeLessThanOrEqual(0);
}

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 360],
]) {
  test(`no view has a serious violation or sticks out: ${colorScheme}, ${width} wide`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await visit(page);
    await page.evaluate(axe.source);
    await check(page, "Map");
    await upload(page, "penguins.csv", readFileSync(sample("penguins")));
    for (const name of ["Review columns", "Share", "Export"]) {
      await press(page, name);
      await check(page, name);
      await press(page, "Close");
    }
    for (const name of ["Explain", "Evolve", "Learn", "Papers"]) {
      await press(page, name);
      await check(page, name);
    }
    await press(page, "Rerun the NEAT-CLU paper");
    await expect(button(page, "Export as CSV")).toBeVisible();
    await check(page, "A paper's results");
  });
}

test("a lecturer presents by keyboard alone", async ({ page }) => {
  await visit(page);
  await button(page, "Present").press("Enter");
  await expect(page.locator("aside")).toBeHidden();
  for (const key of ["r", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(round(page)).toHaveText("epoch 1 of 30");
  await page.keyboard.press(" ");
  await expect(button(page, "Pause")).toBeVisible();
  for (const title of ["What a map is", "Why units are stranded"]) {
    await page.keyboard.press("n");
    await expect(page.getByRole("heading", { name: title })).toBeVisible();
  }
  await page.keyboard.press("Escape");
  await expect(page.locator("aside")).toBeVisible();
  await press(page, "Map");
  await expect(page.getByTestId("data")).toContainText("Target");
});

test("while presenting, the space bar still plays after a click on a button", async ({ page }) => {
  await visit(page);
  for (const name of ["Learn", "Present", "Next lesson"]) await press(page, name);
  await finished(page);
  await page.keyboard.press("Space");
  await expect(round(page)).toHaveAttribute("data-finished", "false");
  await expect(page.getByRole("heading", { name: "Why units are stranded" })).toBeVisible();
});

test("a field keeps the focus after its value takes effect", async ({ page }) => {
  await visit(page);
  const field = page.getByLabel("σ (sigma)", { exact: true });
  await field.fill("0.3");
  await field.press("Enter");
  await finished(page);
  await expect(field).toBeFocused();
});
