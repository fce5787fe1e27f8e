/** Labelled rows, from training or from a saved model. */
import { transfer } from "comlink";
import type { Report } from "../wasm/core.js";
import type { Services } from "./engine.js";
import type { Bytes } from "./json.js";
import type { Table } from "./table.js";

export class Result {
  /** @internal Results come from a `Table`. */
  constructor(
    protected readonly services: Services,
    protected readonly id: number,
    readonly table: Table,
  ) {}

  /** The report. A `brief` one has empty lists for the rows' clusters and units, and the prototypes. */
  async report({ brief = false }: { brief?: boolean } = {}): Promise<Report> {
    return JSON.parse(await this.services.bridge.call("report", this.id, !brief, this.table.readSeconds));
  }

  /** The text of the model file. */
  model(): Promise<string> {
    return this.services.bridge.call("model", this.id);
  }

  /** Every row as typed, with its cluster. */
  async export(format: "csv" | "xlsx" = "csv"): Promise<Bytes> {
    if (format !== "csv" && format !== "xlsx") throw new Error(`Rows export as csv or xlsx, not ${format}.`);
    const csv = await this.services.bridge.call("export", this.id, format === "xlsx");
    if (format === "csv") return csv;
    return this.services.withFormats((formats) => formats.call("workbook", transfer(csv, [csv.buffer])));
  }

  /** The rows that some of a map's units win. */
  rowsOf(units: number[]): Promise<Uint32Array> {
    return this.services.bridge.call("rowsOf", this.id, units);
  }

  /** Some rows' best units; null for a row with no value. */
  unitsOf(rows: number[]): Promise<(number | null)[]> {
    return this.services.bridge.call("unitsOf", this.id, rows);
  }

  /** Gives back the result's memory. */
  close(): void {
    // A worker that has stopped holds nothing.
    this.services.bridge.call("release", this.id).catch(() => {});
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
