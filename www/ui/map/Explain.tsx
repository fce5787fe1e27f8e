/** One epoch of DDR-SOM in six steps, with its real numbers. */
import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted, type Explanation, type Figure, type Spec, short } from "../../wasm/core.js";
import { useMade } from "../parts/hooks.js";
import { Card } from "../parts/layout.js";
import { Picture } from "../parts/Picture.js";
import { Board } from "../state/board.js";
import { seek, show, status } from "../state/player.js";

interface Step {
  title: string;
  text: string;
  figure: Figure;
}

/** Rows are often sorted by class, so a long stride shows another kind each time. */
const ROW_STRIDE = 137;

function steps(e: Explanation, { sigma, update }: Spec): Step[] {
  const [best, second] = e.units;
  const far = e.paths.weighted.at(-1) ?? second;
  const hops = e.paths.hops.length - 1;
  const rule =
    update === "online"
      ? "The rows come one by one, and each pulls the prototypes a little way towards itself, by their weights."
      : "Each prototype moves to the weighted mean of the rows that pull on it.";
  return [
    {
      title: "A row finds its two best units",
      text: `The row in orange is nearest to unit ${best}, at a distance of ${short(e.distances[0])}. The runner-up is unit ${second}, at ${short(e.distances[1])}. Every row does the same.`,
      figure: { kind: "net", row: e.point, units: e.units },
    },
    {
      title: "Their link's count rises",
      text: `The row lies between these two units, so their link's count goes up by one. In this epoch it reaches ${counted(e.count, "row")}. The average link gets ${short(e.meanCount)}, and a link across a gap gets none.`,
      figure: { kind: "links", units: e.units },
    },
    {
      title: "The count becomes a length",
      text: `v = 1 + logistic((${short(e.meanCount)} − ${e.count}) / (${short(sigma ?? 0)} × ${short(e.meanCount)})) = ${e.value.toFixed(2)}. A busy link stays near 1, and an idle one stretches towards 2.`,
      figure: { kind: "logistic", units: e.units },
    },
    {
      title: "Paths lengthen",
      text: `${e.paths.sentence} A plain SOM would count just ${hops}. Paths that cross a gap lengthen most.`,
      figure: { kind: "links", units: [best, far] },
    },
    {
      title: "The kernel changes",
      text: `The rows of unit ${best} pull on every other unit with a weight of exp(−d² / 2r²), where d is the path's length and the radius r is now ${short(e.radius)}. On unit ${far} that is ${short(e.weights[1])}, where a plain SOM has ${short(e.weights[0])}.`,
      figure: { kind: "kernel", units: [best] },
    },
    {
      title: "The prototypes move",
      text: `${rule} Unit ${best} moves by ${short(e.moves[0])}, and the average unit by ${short(e.moves[1])}. Then the next epoch begins.`,
      figure: { kind: "moves" },
    },
  ];
}

export function Explain(): JSX.Element {
  const [index, point] = [useSignal(0), useSignal(0)];
  const track = show.value?.tracks.at(-1);
  const epoch = useComputed(() =>
    Math.max(
      0,
      Math.min(status.value.round ?? 0, status.value.rounds - (show.value?.tracks[0]?.spec.polish ? 2 : 1)),
    ),
  ).value;
  const ready = useComputed(() => Math.min(status.value.share, 1)).value;
  // At the end hardly anything moves, so the walk starts from the beginning.
  useEffect(() => seek(status.peek().finished ? 0 : epoch), []);

  const frame = track?.at(epoch);
  const { value: board } = useMade(
    async (own) => {
      if (!track || !frame?.next) return undefined;
      const board = own(new Board(await track.run.table.scene(track.spec), 2));
      board.show([frame.snapshot, frame.next]);
      return board;
    },
    [frame?.snapshot, frame?.next, ready],
  );

  const explanation = board?.stage?.explain(point.value);
  const all = explanation ? steps(explanation, track?.spec ?? {}) : [];
  const step = all[index.value];
  const forward = (): void => {
    index.value = (index.value + 1) % all.length;
    if (index.value === 0) seek(epoch + 1);
  };
  const tools = step && (
    <div class="row">
      <button type="button" onClick={() => (point.value += ROW_STRIDE)}>
        Another row
      </button>
      <button type="button" class="main" onClick={forward}>
        {index.value + 1 < all.length ? "Next step" : "Next epoch"}
      </button>
    </div>
  );
  return (
    <Card title={`Inside epoch ${epoch + 1} of DDR-SOM`} class="explain" tools={tools}>
      {board && step ? (
        <div class="columns two">
          <div class="stack">
            <ol class="steps">
              {all.map(({ title }, at) => (
                <li key={title}>
                  <button
                    type="button"
                    aria-current={at === index.value ? "step" : undefined}
                    onClick={() => (index.value = at)}
                  >
                    {title}
                  </button>
                </li>
              ))}
            </ol>
            <p aria-live="polite" class="story" data-testid="story">
              {step.text}
            </p>
          </div>
          <Picture board={board} figure={step.figure} size="large" />
        </div>
      ) : (
        <p class="hint">
          This needs an epoch and the one after it, and a row whose two best units are linked. Try another
          epoch, or fewer epochs: a very long run does not keep them all.
        </p>
      )}
    </Card>
  );
}
