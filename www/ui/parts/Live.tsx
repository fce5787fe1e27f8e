/** A picture of the runs that are playing, linked to all the others. */
import type { JSX } from "preact";
import type { Painted } from "../../engine/painter.js";
import type { Figure } from "../../wasm/core.js";
import { Board } from "../state/board.js";
import { pad } from "../state/drawing.js";
import { show } from "../state/player.js";
import { turn } from "../state/pointing.js";
import { Pad } from "./Pad.js";
import { Picture, type PictureProps } from "./Picture.js";
import { Pointer } from "./Pointer.js";

let blank: Board | undefined;

/** For figures that need no run. */
export function blankBoard(): Board {
  blank ??= new Board();
  return blank;
}

export function Live(props: Omit<PictureProps, "board"> & { focusable?: boolean }): JSX.Element {
  const board = show.value?.board ?? blankBoard();
  const { kind } = props.figure;
  const drawable = kind === "net" || kind === "partition" || kind === "kmeans";
  const figure: Figure =
    drawable || kind === "response" ? { ...props.figure, turn: turn.value, pad: pad.value } : props.figure;
  const overlay = (painted: Painted): JSX.Element | false =>
    drawable && figure.pad ? (
      <Pad painted={painted} />
    ) : (
      painted.marks.length > 0 && (
        <Pointer board={board} figure={figure} painted={painted} focusable={props.focusable} />
      )
    );
  return <Picture {...props} board={board} figure={figure} overlay={overlay} />;
}

/** Turns the principal axes; dragging a net does the same. */
export function Turn(): JSX.Element | null {
  if ((show.value?.board.features.length ?? 0) < 3) return null;
  const [yaw, pitch] = turn.value;
  const degrees = Math.round((Math.atan2(Math.sin(yaw), Math.cos(yaw)) * 180) / Math.PI);
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const wanted = currentTarget.valueAsNumber;
    turn.value = wanted === 0 ? [0, 0] : [(wanted * Math.PI) / 180, pitch];
  };
  return (
    <label class="turn">
      Turn
      <input type="range" min={-180} max={180} step={5} value={degrees} onInput={onInput} />
    </label>
  );
}
