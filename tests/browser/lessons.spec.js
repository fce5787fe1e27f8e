// Each lesson's claims, checked against the numbers that its run puts on the page.
import { expect, finished, press, scores, shown, test, type, visit } from "./support.js";

async function open(page, lesson) {
  await visit(page);
  await press(page, "Learn");
  await page.getByRole("button", { name: `Lesson ${lesson}:` }).click();
  await finished(page);
  await page.getByText("More", { exact: true }).click();
}

async function attempt(page) {
  await page.getByTestId("attempt").click();
  await finished(page);
}

/** Where chance plays a part, a claim must hold for the lesson's own seed and the next ones. */
async function forEachSeed(page, check) {
  await check();
  for (const seed of ["2", "3", "4", "5"]) {
    await type(page, "Seed", seed);
    await finished(page);
    await check();
  }
}

test("1: the net spreads in one piece, and even a random tangle sorts itself out", async ({ page }) => {
  const fromStartToEnd = async (name) => {
    await press(page, "Reset");
    const [start] = await shown(page, name);
    await press(page, "Skip to the end");
    await finished(page);
    return [start, (await shown(page, name))[0]];
  };
  await open(page, 1);
  const [before, after] = await fromStartToEnd("Qe");
  expect(after).toBeLessThan(before / 2);
  expect((await shown(page, "Te"))[0]).toBeLessThan(5);
  await attempt(page);
  await forEachSeed(page, async () => {
    const [tangled, sorted] = await fromStartToEnd("Te");
    expect([tangled > 90, sorted < 25]).toEqual([true, true]);
  });
});

test("2: gaps strand units", async ({ page }) => {
  await open(page, 2);
  expect((await shown(page, "Ne"))[0]).toBeGreaterThan(100 / 3);
  await attempt(page);
  expect((await shown(page, "Ne"))[0]).toBeLessThan(15);
});

test("3: relaxing everything halves Qe and tears the map", async ({ page }) => {
  await open(page, 3);
  const [qe, te] = [await shown(page, "Qe"), await shown(page, "Te")];
  expect(qe[1]).toBeLessThan(qe[0] / 2);
  expect(te[1]).toBeGreaterThan(3 * te[0]);
  await attempt(page);
  expect((await shown(page, "Te"))[1]).toBeGreaterThan(te[1]);
});

test("4: DDR-SOM fits better than SOM, and tears less than SOM(α)", async ({ page }) => {
  await open(page, 4);
  for (const _ of ["tetra", "wine"]) {
    const [qe, te, ne] = [await shown(page, "Qe"), await shown(page, "Te"), await shown(page, "Ne")];
    expect(qe[2]).toBeLessThan(qe[0]);
    expect(ne[2]).toBeLessThan(ne[0]);
    expect(te[2]).toBeLessThan(0.6 * te[1]);
    await attempt(page);
  }
});

test("5: evolution matches k-means, on unseen rows too", async ({ page }) => {
  await open(page, 5);
  await forEachSeed(page, async () => {
    const [network, kmeans] = await scores(page);
    expect([network.clusters, network.ch >= 0.99 * kmeans.ch]).toEqual([5, true]);
  });
  await attempt(page);
  await forEachSeed(page, () => expect.poll(async () => (await scores(page))[2]?.ari).toBeGreaterThan(0.9));
});

test("6: only the fitness of shapes finds the moons", async ({ page }) => {
  await open(page, 6);
  await forEachSeed(page, async () => expect((await scores(page))[0].ari).toBeLessThan(0.6));
  await attempt(page);
  await forEachSeed(page, async () => {
    const [network, kmeans] = await scores(page);
    expect(network.ari).toBeGreaterThan(0.85);
    expect(kmeans.ari).toBeLessThan(0.6);
  });
});
