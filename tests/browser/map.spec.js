import { readFileSync } from "node:fs";
import { reportOf, sample } from "../support.mjs";
import {
  button,
  choose,
  expect,
  finished,
  painted,
  press,
  round,
  shown,
  test,
  type,
  upload,
  visit,
} from "./support.js";

const wine = readFileSync(sample("wine"));
const digits = (value) => Number(value.toPrecision(3));

test.describe("with motion", () => {
  test.use({ reducedMotion: "no-preference" });

  test("an uploaded file trains, pauses, steps, and ends with the command line's figures", async ({
    page,
  }) => {
    await page.goto("/");
    await expect(round(page)).toHaveText(/epoch [1-9]/);
    await upload(page, "wine.csv", wine);
    await expect(page.getByTestId("data")).toContainText("178 rows × 14 columns");
    await press(page, "Pause");
    const paused = await round(page).textContent();
    await page.waitForTimeout(500);
    await expect(round(page)).toHaveText(paused);
    await press(page, "Reset");
    await press(page, "Step");
    await expect(round(page)).toHaveText("epoch 1 of 30");
    const [early] = await shown(page, "Qe");
    await press(page, "Play");
    await finished(page);

    const { map } = reportOf("run", sample("wine"));
    expect(await shown(page, "Qe")).toEqual([digits(map.qe)]);
    expect(early).toBeGreaterThan(map.qe);
    expect((await shown(page, "Te"))[0]).toBeCloseTo(100 * map.te, 1);
    expect((await shown(page, "Ne"))[0]).toBeCloseTo(100 * map.ne, 1);
    await painted(page.locator("main canvas"));
  });

  test("a second file opened mid-run leaves nothing of the first", async ({ page }) => {
    await page.goto("/");
    await upload(page, "wine.csv", wine);
    await upload(page, "iris.csv", readFileSync(sample("iris")));
    await press(page, "Skip to the end");
    await finished(page);
    expect(await shown(page, "Qe")).toEqual([digits(reportOf("run", sample("iris")).map.qe)]);
    await expect(page.locator("main")).toContainText("petal_width");
    await expect(page.locator("body")).not.toContainText(/alcohol|wine|178/);
  });
});

test("each changed setting retrains all three panels, as the command line would", async ({ page }) => {
  await visit(page);
  await press(page, "Iris");
  await page.getByText("More", { exact: true }).click();
  await type(page, "σ (sigma)", "0,2");
  await type(page, "α (alpha)", "3");
  await type(page, "Grid", "8x6");
  await type(page, "Epochs", "12");
  await type(page, "Seed", "7");
  await page.getByLabel("Start", { exact: true }).selectOption("random");
  await page.getByLabel("Torus").check();
  await finished(page);
  const shared = [
    "run",
    sample("iris"),
    "--grid",
    "8x6",
    "--epochs",
    "12",
    "--seed",
    "7",
    "--start",
    "random",
    "--torus",
  ];
  const maps = [
    ["--method", "som"],
    ["--method", "som", "--alpha", "3"],
    ["--sigma", "0.2"],
  ].map((own) => reportOf(...shared, ...own).map);
  expect(await shown(page, "Qe")).toEqual(maps.map(({ qe }) => digits(qe)));
  expect((await shown(page, "Ge"))[0]).toBe(1);
});

test("bad input gets one sentence, and the page keeps what it had", async ({ page }) => {
  await visit(page);
  const before = await shown(page, "Qe");
  for (const [act, cause] of [
    [() => choose(page, "empty.csv", ""), /empty/],
    [() => choose(page, "words.csv", "a,b\nx,y\nz,w\n"), /numeric|number/],
    [() => choose(page, "same.csv", "a,b\n1,2\n1,2\n"), /identical|same/],
    [() => choose(page, "cut.xlsx", "PK\x03\x04 and no more"), /workbook/],
    [() => choose(page, "model.json", "{}"), /not a Hexloom model/],
    [() => type(page, "σ (sigma)", "0"), /above 0/],
    [() => type(page, "σ (sigma)", "soft"), /sigma must be a finite number/],
  ]) {
    await act();
    await expect(page.getByRole("alert")).toHaveText(cause);
    await press(page, "Dismiss the message");
    await expect(page.getByTestId("data")).toContainText("Target");
    await expect(page.getByLabel("σ (sigma)", { exact: true })).toHaveValue("0.5");
    expect(await shown(page, "Qe")).toEqual(before);
  }
});

test("a unit is marked everywhere, lists its rows, and is found from a row", async ({ page }) => {
  await visit(page);
  await upload(page, "wine.csv", wine);
  const { map } = reportOf("run", sample("wine"));
  const [unit, other] = [map.rows + 1, 3 * map.rows + 1];
  await painted(page.locator(".panel canvas"));
  await page.getByRole("application").first().focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".tip")).toContainText(`Unit ${unit}: row 1, column 1`);
  await expect(page.locator(".tip")).toContainText(`alcohol${digits(map.prototypes[unit][0])}`);
  await expect(page.locator(".panel circle.pointed")).toHaveCount(2);
  const rows = page.getByRole("region", { name: "Rows", exact: true });
  await expect(rows.locator("tbody th")).toHaveText(
    map.units.flatMap((won, row) => (won === unit ? [String(row + 2)] : [])),
  );
  await page.evaluate(() => scrollBy(0, 20));
  await expect(page.locator(".tip")).toBeHidden();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByTestId("paths")).toHaveText(
    new RegExp(`Units ${unit} and ${other} are 2 hops apart.* \\+ .* = `),
  );
  await page.getByLabel("Find a row").fill("1065");
  await expect(rows.locator("tbody tr").first().locator("td").first()).toHaveText(String(map.units[0]));
  await page.getByRole("application").first().focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByLabel("Find a row")).toHaveValue("");
  await page.getByLabel("Find a column").fill("ASH");
  await expect(page.locator(".planes figcaption")).toHaveText(["ash", "alcalinity_of_ash"]);
});

test("explain mode walks through an epoch, and on to the next", async ({ page }) => {
  await visit(page);
  await press(page, "Explain");
  for (const words of [
    /is nearest to unit \d+/,
    /reaches \d+ rows?/,
    /logistic.* = [12]\.\d\d/,
    /3 hops apart/,
    /a plain SOM has/,
    /moves by/,
  ]) {
    await expect(page.getByTestId("story")).toHaveText(words);
    await painted(page.locator(".explain canvas"));
    await button(page, "Next step").or(button(page, "Next epoch")).click();
  }
  await expect(page.getByRole("heading", { name: "Inside epoch 2 of DDR-SOM" })).toBeVisible();
});
