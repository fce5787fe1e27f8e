/** A layer over a picture, on which points are drawn with a mouse, a finger or the keys. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Painted } from "../../engine/painter.js";
import { draw, openPad, PAD } from "../state/drawing.js";
import { type Tool, tool } from "../state/pointing.js";
import type { Point } from "../state/setup.js";
import { Segmented } from "./controls.js";

const KEY_STEP = 10;
const KEY_MOVES: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function Pad({ painted }: { painted: Painted }): JSX.Element {
  const [left, top, right, bottom] = painted.frame;
  const cursor = useSignal<Point>([PAD / 2, PAD / 2]);

  const onPointer = (event: PointerEvent): void => {
    if (!event.buttons) return;
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    draw([(PAD * (x - left)) / (right - left), (PAD * (bottom - y)) / (bottom - top)]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = KEY_MOVES[event.key];
    const moved = (axis: 0 | 1): number =>
      Math.min(PAD, Math.max(0, cursor.value[axis] + KEY_STEP * (move?.[axis] ?? 0)));
    if (move) cursor.value = [moved(0), moved(1)];
    else if (event.key === "Enter") draw(cursor.value);
    else return;
    event.preventDefault();
  };
  return (
    <svg
      class="layer pad"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys
      tabIndex={0}
      aria-label="Drawing pad. Arrow keys move the cursor, and Enter draws."
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onKeyDown={onKeyDown}
    >
      <circle
        class="cursor"
        r={8}
        cx={left + (cursor.value[0] / PAD) * (right - left)}
        cy={bottom - (cursor.value[1] / PAD) * (bottom - top)}
      />
    </svg>
  );
}

export function PadTools(): JSX.Element {
  const choose = (chosen: Tool): void => {
    tool.value = chosen;
  };
  return (
    <div class="row">
      <Segmented<Tool>
        label="Drawing tool"
        value={tool.value}
        onChange={choose}
        options={[
          ["dot", "Draw"],
          ["spray", "Spray"],
          ["erase", "Erase"],
        ]}
      />
      <button type="button" onClick={() => openPad([])}>
        Clear
      </button>
      <p class="hint">Draw in any panel, and the learners follow.</p>
    </div>
  );
}
