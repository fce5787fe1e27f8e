/** A Web Worker's entry point. */
import { expose } from "comlink";
import { calls } from "./worker.js";

expose(calls);
