/** NEAT-CLU beside k-means, as in the paper's Figure 1, and a look inside the evolution. */
import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { CrossTable, Groups, Remarks } from "../parts/Groups.js";
import { Live, Turn } from "../parts/Live.js";
import { Card } from "../parts/layout.js";
import { PadTools } from "../parts/Pad.js";
import { Transport } from "../parts/Transport.js";
import { pad } from "../state/drawing.js";
import { show } from "../state/player.js";
import { pointed } from "../state/pointing.js";
import { report } from "../state/report.js";
import { setup, shown } from "../state/setup.js";
import { Scores } from "./Scores.js";

/** The node last pointed at; at first, the first output. */
function Response(): JSX.Element {
  const node = useSignal<number | undefined>(undefined);
  useSignalEffect(() => {
    show.value;
    node.value = undefined;
  });
  useSignalEffect(() => {
    if (pointed.value) node.value = pointed.value.index;
  });
  return <Live figure={{ kind: "response", node: node.value ?? show.value?.board.features.length }} />;
}

function Panel({
  title,
  note,
  kind,
}: {
  title: string;
  note: string;
  kind: "partition" | "kmeans" | "fitness";
}): JSX.Element {
  return (
    <Card title={title} class="panel" tools={<span class="hint">{note}</span>}>
      <Live figure={{ kind }} size="large" caption={false} />
    </Card>
  );
}

export function EvolveView(): JSX.Element {
  const { mode, refine } = shown.value;
  return (
    <>
      <Transport>
        <Turn />
      </Transport>
      {pad.value && <PadTools />}
      {!pad.value && setup.value.view === "evolve" && (
        <p class="lead">
          Small networks compete to sort the rows, without seeing any label. Watch the best of them catch up
          with k-means.
        </p>
      )}
      <div class="panels three evolving">
        <Panel
          title="NEAT-CLU"
          kind="partition"
          note={refine ? `${mode}, helped by k-means` : `${mode} mode`}
        />
        <Panel title="k-means" kind="kmeans" note="best of ten starts" />
        <Panel title="Fitness" kind="fitness" note="higher is better" />
      </div>
      {show.value && (
        <>
          <Scores />
          <Card
            title="Inside the evolution"
            tools={<span class="hint">Point at a node to see what it responds to.</span>}
          >
            <div class="columns two">
              <Live figure={{ kind: "network" }} focusable />
              <Response />
              <Live figure={{ kind: "terms" }} />
              <Live figure={{ kind: "species" }} />
            </div>
          </Card>
        </>
      )}
      {report.value && (
        <Card title="Clusters" class="workbench">
          <div class="columns two">
            <Groups report={report.value} />
            <CrossTable report={report.value} />
          </div>
          <Remarks report={report.value} />
        </Card>
      )}
    </>
  );
}
