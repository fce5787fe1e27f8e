// What is timed, through the public API alone. It runs in Node and in Chromium alike.

/** Calls `attempt` until `seconds` have passed, and returns its quickest result and its first time. */
async function quickest(seconds, attempt) {
  const deadline = performance.now() + 1000 * seconds;
  const results = [];
  do results.push(await attempt());
  while (results.length < 2 || performance.now() < deadline);
  const best = results.reduce((best, result) => (result.seconds < best.seconds ? result : best));
  return { ...best, firstSeconds: results[0].seconds };
}

const megabytes = async (engine) => (await engine.usage()).bytes / 2 ** 20;

/** Trains on a CSV `file`, or labels it with a `model`. Memory is the wasm memory of all workers. */
export async function measure(createEngine, file, { spec, workers = 1, model, seconds }) {
  using engine = createEngine();
  const table = await engine.open(file, { name: "workload.csv" });
  const before = await megabytes(engine);
  const result = await quickest(seconds, () =>
    model ? score(engine, table, model) : train(engine, table, spec, workers),
  );
  return model ? { ...result, megabytes: result.megabytes - before } : result;
}

async function train(engine, table, spec, workers) {
  const run = await table.start(spec, { workers });
  let peak = 0;
  for (let done = false; !done;) {
    ({ done } = await run.advance());
    // Helpers stop with the run, so their memory is read on the way.
    peak = workers > 1 || done ? Math.max(peak, await megabytes(engine)) : peak;
  }
  const { seconds, map, scores } = await run.report({ brief: true });
  run.close();
  return { seconds: seconds.train, megabytes: peak, qe: map?.qe, te: map?.te, ch: scores.calinskiHarabasz };
}

async function score(engine, table, model) {
  const started = performance.now();
  const result = await table.apply(model);
  const seconds = (performance.now() - started) / 1000;
  const used = await megabytes(engine);
  const { map } = await result.report({ brief: true });
  result.close();
  return { seconds, megabytes: used, qe: map.qe, te: map.te };
}
