/** A layer over a picture: it finds the unit or node under the pointer, and marks those in focus. */
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Painted } from "../../engine/painter.js";
import type { Figure } from "../../wasm/core.js";
import type { Board } from "../state/board.js";
import { pointed, selected, toggleSelected, turn } from "../state/pointing.js";

interface Props {
  board: Board;
  figure: Figure;
  painted: Painted;
  /** Takes the keyboard's focus. Only the main pictures do, or there would be hundreds of stops. */
  focusable?: boolean;
}

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 5;
const RADIANS_PER_PIXEL = 0.01;

function nearest({ marks, radius }: Painted, x: number, y: number): number | undefined {
  let [best, bestDistance] = [undefined as number | undefined, Math.max(1.2 * radius, 14)];
  for (let index = 0; 2 * index < marks.length; index++) {
    const distance = Math.hypot((marks[2 * index] ?? 0) - x, (marks[2 * index + 1] ?? 0) - y);
    if (distance < bestDistance) [best, bestDistance] = [index, distance];
  }
  return best;
}

export function Pointer({ board, figure, painted, focusable }: Props): JSX.Element {
  const { kind, panel = 0, column } = figure;
  const { marks, radius } = painted;
  const count = marks.length / 2;
  const isMap = kind !== "network";
  const turns = kind === "net" && board.features.length > 2;
  const press = useRef<{ x: number; y: number; dragged: boolean } | null>(null);

  const point = (layer: Element, index: number | undefined): void => {
    const before = pointed.peek();
    if (index === before?.index && before?.place) return;
    const { left, top } = layer.getBoundingClientRect();
    pointed.value =
      index === undefined
        ? null
        : {
            index,
            panel,
            column,
            place: [left + (marks[2 * index] ?? 0), top + (marks[2 * index + 1] ?? 0)],
          };
  };
  const under = (event: PointerEvent): number | undefined => {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return nearest(painted, event.clientX - left, event.clientY - top);
  };

  const onPointerMove = (event: PointerEvent): void => {
    const start = event.buttons ? press.current : null;
    if (start) start.dragged ||= Math.hypot(event.clientX - start.x, event.clientY - start.y) > CLICK_PIXELS;
    if (start?.dragged && turns) {
      const [yaw, pitch] = turn.peek();
      turn.value = [
        yaw + RADIANS_PER_PIXEL * (event.clientX - start.x),
        pitch + RADIANS_PER_PIXEL * (event.clientY - start.y),
      ];
      Object.assign(start, { x: event.clientX, y: event.clientY });
      pointed.value = null;
      return;
    }
    const index = under(event);
    point(event.currentTarget as Element, index);
    if (
      start?.dragged &&
      isMap &&
      event.pointerType !== "touch" &&
      index !== undefined &&
      !selected.peek().includes(index)
    )
      toggleSelected(index);
  };
  const onPointerUp = (event: PointerEvent): void => {
    const index = under(event);
    if (press.current && !press.current.dragged) {
      point(event.currentTarget as Element, index);
      if (isMap && index !== undefined) toggleSelected(index);
    }
    press.current = null;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const index = pointed.peek()?.index;
    const rows = board.glances.peek()[panel]?.grid?.[0] ?? 1;
    const move = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -rows, ArrowRight: rows }[event.key];
    if (move) point(event.currentTarget as Element, index === undefined ? 0 : (index + move + count) % count);
    else if (event.key === "Enter" && isMap && index !== undefined) toggleSelected(index);
    else return;
    event.preventDefault();
  };
  const leave = (): void => {
    pointed.value = null;
  };

  const circle = (index: number, size: number, name: string): JSX.Element | false =>
    index < count && (
      <circle key={`${name}${index}`} class={name} cx={marks[2 * index]} cy={marks[2 * index + 1]} r={size} />
    );
  const index = pointed.value?.index;
  const reach =
    index !== undefined && (kind === "net" || kind === "umatrix" || kind === "links")
      ? board.stage?.unit(panel, index)?.reach
      : [];
  const ring = Math.max(0.8 * radius, 4);
  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: it is either labelled or hidden, below
    <svg
      class={`layer ${turns ? "turns" : ""}`}
      {...(focusable
        ? {
            role: "application",
            tabIndex: 0,
            "aria-label": `${painted.title}. Arrow keys move between ${isMap ? "units, and Enter selects one" : "nodes"}.`,
          }
        : { "aria-hidden": true })}
      onPointerDown={({ clientX: x, clientY: y }) => {
        press.current = { x, y, dragged: false };
      }}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && leave()}
      onBlur={leave}
      onKeyDown={onKeyDown}
    >
      {reach?.map(([unit, weight]) => circle(unit, ring * Math.sqrt(weight), "reach"))}
      {isMap && selected.value.map((unit) => circle(unit, ring, "selected"))}
      {index !== undefined && circle(index, ring + 1, "pointed")}
    </svg>
  );
}
