import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Crash, createEngine } from "../../lib/engine/node.js";
import { customers, inProject, sample } from "../support.mjs";

async function open(context, name, options) {
  const engine = createEngine(options);
  context.after(() => engine.close());
  return { engine, table: await engine.open(readFileSync(sample(name))) };
}

test("each method gives the bits that it gives natively", async (context) => {
  const { table } = await open(context, "penguins");
  const cases = JSON.parse(readFileSync(inProject("tests/fixtures/same-bits.json")));
  for (const { spec, hash } of cases.filter(({ columns }) => !columns)) {
    const model = Buffer.from(await (await table.train(spec)).model());
    assert.equal(
      model.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 2166136261) >>> 0,
      hash,
      JSON.stringify(spec),
    );
  }
});

test("a run that is stepped, or stopped and resumed, gives the same bits as one in a go", async (context) => {
  const { table } = await open(context, "iris");
  for (const spec of [{ epochs: 60 }, { method: "neat" }]) {
    const stepped = await table.start(spec, { watch: true });
    const rounds = [];
    while (rounds.at(-1) !== 40)
      rounds.push(...(await stepped.advance(rounds.length)).frames.map(({ round }) => round));
    assert.deepEqual(rounds, [...Array(41).keys()]);
    await assert.rejects(stepped.finish({ signal: AbortSignal.abort() }), { name: "AbortError" });
    await assert.rejects(table.start(spec, { signal: AbortSignal.abort() }), { name: "AbortError" });
    await assert.rejects(stepped.model(), /not finished/);
    assert.equal(await (await stepped.finish()).model(), await (await table.train(spec)).model());
  }
});

test("a refusal leaves the table as it was", async (context) => {
  const { engine, table } = await open(context, "iris");
  const before = await (await table.train()).model();
  await assert.rejects(table.train({ sigma: Number.NaN }), /sigma must be a finite number, not NaN/);
  await assert.rejects(table.choose({ roles: { nothing: "ignored" } }), /nothing/);
  await assert.rejects(table.rows([150]), /no such row/);
  await assert.rejects(engine.open("a,b\n1,2\n", { heder: 1 }), /heder/);
  assert.equal(await (await table.train()).model(), before);
});

test("a run keeps its own figures when its table is rechosen or closed", async (context) => {
  const { table } = await open(context, "iris");
  const run = await table.train({ method: "neat", generations: 5 });
  const before = await run.svg({ kind: "partition" });
  await table.choose({ roles: { sepal_width: "ignored" } });
  table.close();
  assert.equal(await run.svg({ kind: "partition" }), before);
});

test("a worker that dies while it converts a file is a refusal, and the engine goes on", async (context) => {
  const { engine, table } = await open(context, "iris");
  process.once("worker", (worker) => worker.terminate());
  await assert.rejects(engine.open("a,b\n1,2\n"), /could not be converted/);
  assert.equal((await table.rows([0]))[0].cells[4], "setosa");
});

test("memory stays flat over 200 retrains and 20 file loads", async () => {
  using engine = createEngine();
  const file = customers(500);
  const used = [];
  for (let load = 0; load < 20; load++) {
    using table = await engine.open(file);
    for (let seed = 0; seed < 10; seed++) {
      using run = await table.train(seed % 2 ? { seed } : { seed, method: "neat", generations: 5 }, {
        watch: true,
      });
      await run.report();
    }
    used.push(await engine.usage());
  }
  assert.equal((await engine.usage()).objects, 0);
  assert.ok(used[19].bytes <= used[2].bytes + 2 ** 17, `${used[2].bytes} bytes grew to ${used[19].bytes}`);
});

test("when the worker dies, waiting and later calls fail, and the engine says so once", async (context) => {
  const started = once(process, "worker");
  const crashes = [];
  const { table } = await open(context, "iris", { onCrash: (crash) => crashes.push(crash) });
  const training = assert.rejects(table.train({ epochs: 100_000 }), Crash);
  await (await started)[0].terminate();
  await training;
  await assert.rejects(table.rows([0]), Crash);
  assert.equal(crashes.length, 1);
});

test("rows are found in any letter case of any alphabet", async (context) => {
  const { engine } = await open(context, "iris");
  const table = await engine.open(Buffer.from("name,x\nΟΔΥΣΣΕΥΣ,1\nМосква,2\nÉvora,3\n"));
  const found = await Promise.all(["οδυσσευς", "ΟΔΥΣ", "МОСКВА", "évora"].map((text) => table.find(text)));
  assert.deepEqual(found, [[0], [0], [1], [2]]);
});

test("an argument of the wrong type leaves the engine running", async (context) => {
  const { engine, table } = await open(context, "iris");
  await assert.rejects(table.apply({ format: "hexloom-model" }), /text of its file/);
  assert.deepEqual(await table.find(7.9), [131]);
  assert.equal((await engine.open("x\n1\n2\n", { name: 5 })).preview.rows, 2);
});
