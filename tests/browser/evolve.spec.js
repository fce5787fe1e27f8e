import { readFileSync } from "node:fs";
import { reportOf, sample } from "../support.mjs";
import {
  downloaded,
  expect,
  finished,
  link,
  painted,
  press,
  round,
  scores,
  settled,
  test,
  type,
  upload,
  visit,
} from "./support.js";

async function model(page) {
  await press(page, "Skip to the end");
  await finished(page);
  await press(page, "Export");
  const text = await downloaded(page, "Model");
  await press(page, "Close");
  return JSON.parse(text);
}

test("both modes show the command line's scores beside those of k-means", async ({ page }) => {
  await visit(page);
  await upload(page, "wine.csv", readFileSync(sample("wine")));
  await press(page, "Evolve");
  for (const mode of ["paper", "standard"]) {
    await page.getByLabel("Mode", { exact: true }).selectOption(mode);
    await finished(page);
    const report = reportOf("run", sample("wine"), "--method", "neat", "--mode", mode);
    const expected = [report, report.evolution.kmeans].map(({ scores }) =>
      [scores.calinskiHarabasz.toPrecision(3), scores.silhouette.toFixed(3)].map(Number),
    );
    expect((await scores(page)).map(({ ch, silhouette }) => [ch, silhouette])).toEqual(expected);
  }
  await painted(page.locator("main canvas"));
  await page.getByRole("application").press("ArrowDown");
  await expect(page.locator("[data-kind=response] figcaption")).toHaveText("Response of alcohol");
  await press(page, "Export");
  await press(page, "k-means");
  expect(JSON.parse(await downloaded(page, "Model")).centroids).toHaveLength(3);
});

test("more clusters than rows is refused, and the run stays", async ({ page }) => {
  await visit(page);
  await upload(page, "few.csv", "x,y\n0.5,1\n2.5,7\n4.5,3\n9.5,2\n");
  await press(page, "Evolve");
  await finished(page);
  await type(page, "Clusters (K)", "5");
  await expect(page.getByRole("alert")).toHaveText(/4 rows/);
  expect((await scores(page))[1].clusters).toBe(3);
});

test.describe("with motion", () => {
  test.use({ reducedMotion: "no-preference" });

  test("a fitness switched mid-run is marked, and its spec replays to the same network", async ({
    page,
    context,
  }) => {
    await page.goto("/");
    await press(page, "Iris");
    await press(page, "Evolve");
    await expect(round(page)).toHaveText(/generation [1-5]\d of/);
    await page.getByRole("combobox", { name: "Fitness" }).selectOption("silhouette");
    await expect(page.locator("[data-kind=fitness] canvas")).toHaveAttribute(
      "aria-label",
      /By explained variance.*By silhouette/,
    );
    const live = await model(page);
    const [{ generation, fitness }] = live.spec.fitnessChanges;
    expect(generation).toBeGreaterThan(9);

    const replay = await context.newPage();
    await replay.goto(await link(page));
    await settled(replay);
    expect(await model(replay)).toEqual(live);
    const report = reportOf(
      "run",
      sample("iris"),
      "--method",
      "neat",
      "--switch",
      `${generation}:${fitness}`,
    );
    expect((await scores(page))[0].silhouette).toBeCloseTo(report.scores.silhouette, 3);

    await page.getByText("More", { exact: true }).click();
    await type(page, "Generations", "5");
    await expect(page.getByRole("combobox", { name: "Fitness" })).toHaveValue("variance");
  });
});
