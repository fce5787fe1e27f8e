/** Comlink's adapter for Node's ports, which ships with types that describe it wrongly. */
import type { MessagePort, Worker } from "node:worker_threads";
import type { Endpoint } from "comlink";
// @ts-expect-error The ES module has no declaration file of its own.
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";

export const endpointOf: (port: MessagePort | Worker) => Endpoint = nodeEndpoint;
