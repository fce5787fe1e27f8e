/** The unit that is pointed at, in the file's own units. */
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { counted, short } from "../../wasm/core.js";
import { show } from "../state/player.js";
import { pointed } from "../state/pointing.js";

const MOST_VALUES = 14;
const WIDTH = 230;
/** Far enough from the unit to leave its kernel in view. */
const GAP = 56;

export function UnitTip(): JSX.Element | null {
  useEffect(() => {
    // The unit stays pointed at, so that the keyboard keeps its place.
    const hide = (): void => {
      if (pointed.value?.place) pointed.value = { ...pointed.value, place: undefined };
    };
    addEventListener("scroll", hide, { passive: true });
    return () => removeEventListener("scroll", hide);
  }, []);
  const board = show.value?.board;
  const at = pointed.value;
  const unit = at && board?.glances.value[at.panel] && board.stage?.unit(at.panel, at.index);
  if (!at?.place || !unit) return null;
  const [x, y] = at.place;
  const first = Math.max(
    0,
    Math.min((at.column ?? 0) - MOST_VALUES / 2, unit.prototype.length - MOST_VALUES),
  );
  const values = unit.prototype.slice(first, first + MOST_VALUES);
  const height = 70 + 19 * values.length;
  const beside = x + GAP + WIDTH < innerWidth ? x + GAP : x - GAP - WIDTH;
  const top = beside > 0 ? y - height / 2 : y + (y > innerHeight / 2 ? -GAP - height : GAP);
  const style = {
    width: `${WIDTH}px`,
    left: `${Math.max(8, beside)}px`,
    top: `${Math.max(8, Math.min(top, innerHeight - height - 8))}px`,
  };
  return (
    <div class="tip" role="status" style={style}>
      <strong>
        Unit {at.index}: row {unit.row}, column {unit.col}
      </strong>
      <p>{[unit.hits ? counted(unit.hits, "row") : "unused", unit.segment].filter(Boolean).join(" · ")}</p>
      <dl>
        {values.map(([name, value], index) => (
          <div key={name} class={first + index === at.column ? "chosen" : ""}>
            <dt>{name}</dt>
            <dd>{short(value)}</dd>
          </div>
        ))}
      </dl>
      {values.length < unit.prototype.length && (
        <p>and {unit.prototype.length - values.length} more columns</p>
      )}
    </div>
  );
}
