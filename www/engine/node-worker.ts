/** A worker thread's entry point. */
import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import { endpointOf } from "./node-endpoint.js";
import { calls } from "./worker.js";

if (parentPort) expose(calls, endpointOf(parentPort));
