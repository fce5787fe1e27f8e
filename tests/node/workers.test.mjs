import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { createEngine } from "../../lib/engine/node.js";

const wine = await readFile(new URL("../../samples/wine.csv", import.meta.url), "utf8");

/** Opens Wine in an engine that ends with the test, and lists the workers started after that. */
async function open(context) {
  const engine = createEngine();
  const table = await engine.openPlain(wine);
  const helpers = [];
  const note = (worker) => helpers.push(worker);
  process.on("worker", note);
  context.after(() => {
    process.off("worker", note);
    engine.close();
  });
  return { engine, table, helpers };
}

test("1, 2 and 4 workers give the same bits", async (context) => {
  const { table, helpers } = await open(context);
  for (const spec of [{}, { method: "som", torus: true, holdOut: 0.2 }]) {
    const outcomes = [];
    for (const workers of [1, 2, 4]) {
      const run = await table.train(spec, { workers, watch: true });
      const { seconds: _, ...report } = await run.report();
      outcomes.push({ report, model: await run.model(), snapshot: await run.snapshot() });
      assert.equal(helpers.splice(0).length, workers - 1);
    }
    assert.deepEqual(outcomes[1], outcomes[0]);
    assert.deepEqual(outcomes[2], outcomes[0]);
  }
});

test("a small map by default, and any other method, starts no helper", async (context) => {
  const { table, helpers } = await open(context);
  await table.train();
  await table.train({ method: "kmeans" }, { workers: 4 });
  assert.equal(helpers.length, 0);
});

test("helpers stop when their run ends or is closed, and with the engine", async (context) => {
  const { engine, table, helpers } = await open(context);
  for (const end of [(run) => run.finish(), (run) => run.close(), () => engine[Symbol.dispose]()]) {
    const run = await table.start({}, { workers: 2 });
    const helper = helpers.pop();
    helper.ref();
    await Promise.all([once(helper, "exit"), end(run)]);
    assert.equal(helper.threadId, -1);
  }
});

test("a helper that dies fails its run, and the engine goes on", async (context) => {
  const { table, helpers } = await open(context);
  const run = await table.start({ epochs: 5000 }, { workers: 3 });
  await run.advance(2);
  await helpers[1].terminate();
  await assert.rejects(run.finish(), /A helper worker stopped/);
  assert.equal((await (await table.train({}, { workers: 2 })).report()).rows, 178);
});

test("a count of workers that cannot be is refused, and nothing is left open", async (context) => {
  const { engine, table } = await open(context);
  for (const workers of [0, 1.5, Number.NaN, 65]) {
    await assert.rejects(table.train({}, { workers }), new RegExp(`workers is ${workers}, but`));
  }
  assert.equal((await engine.usage()).objects, 1);
});
