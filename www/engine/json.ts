/** Settings as JSON. `JSON.stringify` alone would turn NaN into null without a word. */
export function json(settings: unknown): string {
  return JSON.stringify(settings, (name, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new Error(`The setting ${name} must be a finite number, not ${value}.`);
    }
    return value;
  });
}

export type Bytes = Uint8Array<ArrayBuffer>;
