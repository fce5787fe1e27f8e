/** Values that take a while, and may hold memory. */
import { useEffect, useState } from "preact/hooks";

export interface Made<Value> {
  value?: Value;
  error?: Error;
}

/** Makes a value whenever the `inputs` change. Whatever is passed to `own` is closed when they change again. */
export function useMade<Value>(
  make: (own: <Thing extends { close(): void }>(thing: Thing) => Thing) => Promise<Value | undefined>,
  inputs: unknown[],
): Made<Value> {
  const [made, setMade] = useState<Made<Value>>({});
  useEffect(() => {
    const owned: { close(): void }[] = [];
    let wanted = true;
    const making = make((thing) => {
      owned.push(thing);
      return thing;
    }).then(
      (value) => wanted && setMade({ value }),
      (error: Error) => wanted && setMade({ error }),
    );
    return () => {
      wanted = false;
      void making.then(() => owned.forEach((thing) => void thing.close()));
    };
  }, inputs);
  return made;
}
