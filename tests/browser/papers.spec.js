import { readFileSync } from "node:fs";
import { inProject, sample } from "../support.mjs";
import { button, choose, downloaded, expect, painted, press, test, upload, visit } from "./support.js";

const rows = (csv) =>
  String(csv)
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));

test("the DDR-SOM paper reruns to the reference's numbers, with the user's data as a row", async ({
  page,
}) => {
  await visit(page);
  await upload(page, "mine.csv", readFileSync(sample("leaf")));
  await press(page, "Papers");
  await page.getByLabel("Add mine.csv as a row").check();
  await press(page, "Rerun the DDR-SOM paper");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await press(page, "Cancel");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await press(page, "Rerun the DDR-SOM paper");
  await expect(button(page, "Export as CSV")).toBeVisible({ timeout: 60_000 });

  const ours = rows(await downloaded(page, "Export as CSV"));
  for (const [data, method, qe, , , ...ges] of rows(
    readFileSync(inProject("tests/fixtures/benchmark.csv")),
  )) {
    const [, , ourQe, , , ...ourGes] = ours.find((row) => row[0] === data && row[1] === method);
    const near =
      Math.abs(ourQe / qe - 1) < 0.02 && ges.every((ge, index) => Math.abs(ourGes[index] / ge - 1) < 0.1);
    expect(/SOM\((5|10)\)/.test(method) ? ourGes[1] > 1 : near, `${data}, ${method}`).toBe(true);
  }
  await expect(page.getByRole("rowheader", { name: "your data" })).toHaveCount(3);
  await expect(page.locator(".claims li", { hasText: "Te is like" })).toContainText("Does not reproduce");
  await choose(page, "other.csv", "a,b\n1,2\n3,5\n4,1\n");
  await expect(page.getByRole("rowheader", { name: "your data" })).toHaveCount(0);
});

test("the NEAT-CLU paper reruns on raw and z-scored leaves, with Figure 1 for each", async ({ page }) => {
  await visit(page);
  await press(page, "Papers");
  await press(page, "Rerun the NEAT-CLU paper");
  await expect(page.locator(".badge")).toHaveText([
    "Does not reproduce",
    "Reproduces",
    "Reproduces",
    "Cannot be tested",
  ]);
  await expect(page.locator("main canvas")).toHaveCount(7);
  await painted(page.locator("main canvas"));
});
