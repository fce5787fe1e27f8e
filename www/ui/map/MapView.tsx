/** The maps side by side, their curves, and the workbench below. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Live, Turn } from "../parts/Live.js";
import { PadTools } from "../parts/Pad.js";
import { Transport } from "../parts/Transport.js";
import { pad } from "../state/drawing.js";
import { selected } from "../state/pointing.js";
import { setup } from "../state/setup.js";
import { Explain } from "./Explain.js";
import { Panels } from "./Panels.js";
import { UnitTip } from "./UnitTip.js";
import { pathSentence, Workbench } from "./Workbench.js";

const CURVES = {
  qe: "Qe: distance from the rows",
  te: "Te: tears (%)",
  ne: "Ne: unused units (%)",
  cost: "Cost function",
} as const;

/** What to look for, or what lies between the two units that were picked. */
function Lead(): JSX.Element | null {
  const { compare, view } = setup.value;
  const paths = selected.value.length === 2 && pathSentence();
  if (paths) return <p class="lead">{paths}</p>;
  if (view !== "map") return null;
  return (
    <p class="lead">
      {compare
        ? "Watch the orange rings: they are units stranded where there is no data. DDR-SOM slackens only the links that cross a gap."
        : "Similar rows end up in nearby units. Point at a unit to read it, or click units to list their rows."}
    </p>
  );
}

export function MapView(): JSX.Element {
  const { compare, settings } = setup.value;
  const wantsExplain = useSignal(false);
  const hasDdr = compare || settings.method !== "som";
  const explains = hasDdr && wantsExplain.value;
  const toggle = (): void => {
    wantsExplain.value = !explains;
  };
  return (
    <>
      <Transport>
        <Turn />
        {hasDdr && (
          <button type="button" aria-pressed={explains} onClick={toggle}>
            Explain
          </button>
        )}
      </Transport>
      {pad.value && <PadTools />}
      {!pad.value && !explains && <Lead />}
      {explains ? <Explain /> : <Panels />}
      <section class="card columns four" aria-label="Errors by epoch">
        {Object.entries(CURVES).map(([kind, caption]) => (
          <Live key={kind} figure={{ kind: kind as keyof typeof CURVES }} caption={caption} size="small" />
        ))}
      </section>
      <Workbench />
      <UnitTip />
    </>
  );
}
