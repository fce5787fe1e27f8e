// Measures the shipped library in Node. Usage: node in-node.mjs TABLE.csv JOB_AS_JSON

import { openAsBlob } from "node:fs";
import { createEngine } from "../../lib/engine/node.js";
import { measure } from "./measure.mjs";

const file = await openAsBlob(process.argv[2]);

async function modelOf(spec) {
  using engine = createEngine();
  const table = await engine.open(file, { name: "workload.csv" });
  return await (await table.train(spec)).model();
}

const job = JSON.parse(process.argv[3]);
const model = job.scores ? await modelOf(job.spec) : undefined;
console.log(JSON.stringify(await measure(createEngine, file, { ...job, model })));
